fn helper() {} //~ error: this program has no `main` function
