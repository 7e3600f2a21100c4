// Sizes, alignments and member offsets read from @encode are the compiler's own.
//
// RUN: %check_program
#include "check.h"
#include <objc/encoding.h>

struct Padded {
  char c;
  double d;
  short s;
};
struct Nested {
  char c;
  Padded inner[3];
  union {
    int i;
    long double wide;
  } either;
  id object;
};
struct Bits {
  char c;
  int a : 3;
  int b : 30;
  int : 0;
  char d : 2;
  long e : 40;
  char z;
};
struct Flexible {
  char n;
  long rest[];
};
union BitsOrDouble {
  int a : 3;
  double d;
};
struct Three {
  char bytes[3];
};
struct Pointers {
  Pointers *next;
  void (*function)(int);
  void (^block)(id);
  SEL name;
  Class cls;
};
template <class T, char C> struct Tagged {
  T value;
  char tag;
};
template <bool B> struct Flag {
  short value;
};

#define MATCHES(...)                                                                               \
  do {                                                                                             \
    const char *encoding = @encode(__VA_ARGS__);                                                   \
    CHECK_EQ(objc_sizeof_type(encoding), sizeof(__VA_ARGS__));                                     \
    CHECK_EQ(objc_alignof_type(encoding), alignof(__VA_ARGS__));                                   \
    CHECK_STR(objc_skip_typespec(encoding), "");                                                   \
  } while (0)

static void scalars() {
  MATCHES(bool);
  MATCHES(char);
  MATCHES(unsigned short);
  MATCHES(int);
  MATCHES(unsigned long);
  MATCHES(__int128);
  MATCHES(float);
  MATCHES(double);
  MATCHES(long double);
  MATCHES(_Complex float);
  MATCHES(_Complex long double);
  MATCHES(const char *);
  MATCHES(id);
  MATCHES(int **);
  MATCHES(_Atomic(short));
  CHECK_EQ(objc_promoted_size("c"), 8);
  CHECK_EQ(objc_aligned_size(@encode(Padded)), sizeof(Padded));
}

static void aggregates() {
  MATCHES(Padded);
  MATCHES(Nested);
  MATCHES(Bits);
  MATCHES(Flexible);
  MATCHES(BitsOrDouble);
  MATCHES(Pointers);
  MATCHES(short[2][5]);
  MATCHES(_Atomic(_Complex float));
  MATCHES(Tagged<void (*)(int), '='>);
  MATCHES(Tagged<Flag<true>, '}'>);
  MATCHES(Tagged<int, '<'>);
  CHECK_EQ(objc_sizeof_type("A{Three=[3c]}"), sizeof(_Atomic(Three)));
}

static void forms_of_other_compilers() {
  CHECK_EQ(objc_sizeof_type("{Apple=b3b30b1c}"), 12);
  CHECK_EQ(objc_sizeof_type("{Gcc=c![16,16f]}"), 32);
  CHECK_EQ(objc_sizeof_type("{Named=\"a\"@\"b\"i\"c\"@\"Class\"\"d\"@\"Class\"}"), 32);
}

static void skipping() {
  CHECK_STR(objc_skip_typespec("@\"Name<P>\"16i"), "16i");
  CHECK_STR(objc_skip_argspec("@?<v@?@\"R\"@?<i@?>>32i"), "i");
  CHECK_STR(objc_skip_argspec("r^{Opaque}+8i"), "i");
  CHECK_STR(objc_skip_typespec(" 16"), "16");
  CHECK_STR(objc_skip_type_qualifiers("nOr*"), "*");
  CHECK_EQ(objc_get_type_qualifiers("NVOv"), _F_INOUT | _F_ONEWAY | _F_BYCOPY);
}

static void member_walk() {
  const size_t offsets[] = {offsetof(Nested, c), offsetof(Nested, inner), offsetof(Nested, either),
                            offsetof(Nested, object)};
  const size_t alignments[] = {1, alignof(Padded), alignof(long double), alignof(id)};
  objc_struct_layout layout;
  objc_layout_structure(@encode(Nested), &layout);
  for (size_t i = 0; i < COUNT_OF(offsets); i++) {
    CHECK(objc_layout_structure_next_member(&layout));
    unsigned offset, alignment;
    const char *type;
    objc_layout_structure_get_info(&layout, &offset, &alignment, &type);
    CHECK_EQ(offset, offsets[i]);
    CHECK_EQ(alignment, alignments[i]);
    CHECK(*type == (i == 0 ? *@encode(char) : "[(@"[i - 1]));
  }
  CHECK(!objc_layout_structure_next_member(&layout));
  CHECK(!objc_layout_structure_next_member(&layout));
}

RUN_CASES(CASE(scalars), CASE(aggregates), CASE(forms_of_other_compilers), CASE(skipping),
          CASE(member_walk))
