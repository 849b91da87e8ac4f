/* The other side of conventions.pas: gcc decides where everything goes. */
#include <stdarg.h>
#include <stdint.h>

/* For each kind of record: a function that takes one early, and one after the registers are nearly used up, and a
   function that calls back with the same. `first` and `last` name the fields that they change. */
#define RECORD(name, first, last, ...)                                                                      \
  typedef __VA_ARGS__ name;                                                                                 \
  typedef name name##_mixer(name, long, long, long, long, double, double, double, double, double, double,  \
                            name, name, signed char, float);                                                \
  name mix_##name(name early, long a, long b, long c, long d, double e, double f, double g, double h,       \
                  double i, double j, name middle, name late, signed char k, float l) {                     \
    early.first += middle.last + a + 2 * b + 3 * c + 4 * d + k;                                             \
    early.last += late.first + e + 2 * f + 3 * g + 4 * h + 5 * i + 6 * j + l;                               \
    return early;                                                                                           \
  }                                                                                                         \
  name relay_##name(name##_mixer *mixer, name early, name middle, name late) {                              \
    return mixer(early, 1, 2, 3, 4, 1, 2, 1, 2, 1, 2, middle, late, -5, 3);                                 \
  }

RECORD(one_byte, a, a, struct { unsigned char a; })
RECORD(three_bytes, a, c, struct { unsigned char a, b, c; })
RECORD(one_float, a, a, struct { float a; })
RECORD(float_array, a[0], a[0], struct { float a[1]; })
RECORD(two_floats, a, c, struct { float a, c; })
RECORD(three_floats, a, c, struct { float a, b, c; })
RECORD(int_and_float, a, c, struct { int a; float c; })
RECORD(double_and_long, a, c, struct { double a; long c; })
RECORD(three_ints, a, c, struct { int a, b, c; })
RECORD(four_doubles, a, c, struct { double a, b[2], c; })
RECORD(large, a, c, struct { long a; double b; short c; })
RECORD(unaligned, a, c, struct __attribute__((packed)) { char a; int c; })
RECORD(overlaid, a, a, union { double a; long b; })

/* Optimised code relies on narrow integers having been extended. */
long widen(signed char a, unsigned char b, short c, unsigned short d, int e, unsigned f, int g, signed char h,
           unsigned i, short j) {
  return (long)a + b + c + d + e + f + g + h + i + j;
}

long widen_result(int (*callback)(signed char)) { return callback(-3); }

double sum(const char *kinds, ...) {
  va_list arguments;
  double total = 0;
  va_start(arguments, kinds);
  for (; *kinds; kinds++) {
    total *= 2;
    if (*kinds == 'd') total += va_arg(arguments, double);
    if (*kinds == 'i') total += va_arg(arguments, int);
    if (*kinds == 'r') total += va_arg(arguments, double_and_long).c;
  }
  va_end(arguments);
  return total;
}

int misalignment(void) {
  _Alignas(16) char probe[16];
  volatile uintptr_t address = (uintptr_t)probe;
  return address % 16;
}

/* Keeps floats in the registers that a callee must leave alone. */
double around(double (*callback)(double), double x) {
  double a = callback(x), b = callback(a), c = callback(b), d = callback(c);
  return callback(d) + a * b + c * d + x;
}

int counter = 40;
int count(void) { return ++counter; }
