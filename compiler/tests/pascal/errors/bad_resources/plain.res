not a resource file
