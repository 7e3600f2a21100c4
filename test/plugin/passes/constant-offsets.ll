; Under a guard, the offset of an ivar is a constant, if the layout of its class is known here.
; RUN: %opt -passes=objcfast-constant-offsets %s | FileCheck %s

; A class's fields are its isa, superclass, name, version, flags, negated size, ivars and methods.
%class = type { ptr, ptr, ptr, i64, i64, i64, ptr, ptr }

@._OBJC_CLASS_NSObject = external global ptr
@._OBJC_CLASS_Foreign = external global ptr
@._OBJC_CLASS_Box = global %class
    { ptr null, ptr @._OBJC_CLASS_NSObject, ptr null, i64 0, i64 0, i64 -12, ptr @box_ivars, ptr null }
@._OBJC_CLASS_Crate = global %class
    { ptr null, ptr @._OBJC_CLASS_Box, ptr null, i64 0, i64 0, i64 -8, ptr @crate_ivars, ptr null }
@._OBJC_CLASS_Guest = global %class
    { ptr null, ptr @._OBJC_CLASS_Foreign, ptr null, i64 0, i64 0, i64 -8, ptr null, ptr null }
; An ivar's fields are its name, type, offset variable, size and flags.
%ivar = type { ptr, ptr, ptr, i32, i32 }
@box_ivars = global { i32, i64, [1 x %ivar] } { i32 1, i64 32,
    [1 x %ivar] [%ivar { ptr null, ptr null, ptr @__objc_ivar_offset_Box.height.i, i32 4, i32 16 }] }
@crate_ivars = global { i32, i64, [1 x %ivar] } { i32 1, i64 32,
    [1 x %ivar] [%ivar { ptr null, ptr null, ptr @__objc_ivar_offset_Crate.load.q, i32 8, i32 24 }] }
@._OBJC_REF_CLASS_Box = global ptr @._OBJC_CLASS_Box
@._OBJC_REF_CLASS_Crate = global ptr @._OBJC_CLASS_Crate
@._OBJC_REF_CLASS_Guest = global ptr @._OBJC_CLASS_Guest
@__objc_ivar_offset_Box.height.i = global i32 8
@__objc_ivar_offset_Crate.load.q = global i32 0
@__objc_ivar_offset_Guest.name.q = global i32 0

; CHECK-LABEL: define void @offsets(
; CHECK-NEXT: %before = load
; CHECK-NEXT: @objcfast.guard(ptr %p, i8 5,
; CHECK-SAME: i8 7, i1 true, ptr @._OBJC_REF_CLASS_Box, ptr null, i64 20, ptr null,
; CHECK-SAME: i8 7, i1 true, ptr @._OBJC_REF_CLASS_Crate, ptr null, i64 32, ptr null)
; CHECK: call void (...) @use(i32 %before, i32 16, i32 24, i32 %foreign)
; CHECK: call void (...) @use(i32 %failed)
define void @offsets(ptr %p) "objcfast-guarded" {
  %before = load i32, ptr @__objc_ivar_offset_Box.height.i
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 5, i1 false, ptr null, ptr null, ptr null, ptr null)
  br i1 %ok, label %fast, label %exit
fast:
  %own = load i32, ptr @__objc_ivar_offset_Box.height.i
  %inheriting = load i32, ptr @__objc_ivar_offset_Crate.load.q
  %foreign = load i32, ptr @__objc_ivar_offset_Guest.name.q
  call void (...) @use(i32 %before, i32 %own, i32 %inheriting, i32 %foreign)
  ret void
exit:
  %failed = load i32, ptr @__objc_ivar_offset_Box.height.i
  call void (...) @use(i32 %failed)
  ret void
}

declare i1 @objcfast.guard(ptr, ...)
declare void @use(...)
