; An object is made only where it escapes, with the ivars and the references that it has by then.
; RUN: %opt -passes='objcfast-remove-objects,function(sroa<preserve-cfg>)' %s | FileCheck %s

; A class's fields are its isa, superclass, name, version, flags, negated size, ivars and methods.
@._OBJC_CLASS_NSObject = external global ptr
@._OBJC_CLASS_Box = global { ptr, ptr, ptr, i64, i64, i64, ptr, ptr }
    { ptr null, ptr @._OBJC_CLASS_NSObject, ptr null, i64 0, i64 0, i64 -8, ptr @ivars, ptr null }
; An ivar's fields are its name, type, offset variable, size and flags.
%ivar = type { ptr, ptr, ptr, i32, i32 }
@ivars = global { i32, i64, [1 x %ivar] } { i32 1, i64 32,
    [1 x %ivar] [%ivar { ptr null, ptr null, ptr @__objc_ivar_offset_Box.value.q, i32 8, i32 24 }] }
@__objc_ivar_offset_Box.value.q = global i32 0
@._OBJC_REF_CLASS_Box = global ptr @._OBJC_CLASS_Box

; The guard comes to vouch for the size (7) and for what the last release does (8).
; CHECK-LABEL: define i64 @rarely_kept(
; CHECK: @objcfast.guard({{.*}} i8 7, i1 true, {{.*}} i8 8, i1 true,
; CHECK-NOT: @objcfast.create
; CHECK: kept:
; CHECK: [[BOX:%.*]] = call ptr @objcfast.create(
; CHECK: store i64 %value
; CHECK: call void @objcfast.retain(ptr [[BOX]])
; CHECK: call void @keep(ptr [[BOX]])
; CHECK: dropped:
; CHECK-NEXT: @objcfast.guard(ptr null, i8 8,
; CHECK: ret i64 %value
define i64 @rarely_kept(i64 %value, i1 %keeps) "objcfast-may-lose-objects" {
  %class = load ptr, ptr @._OBJC_REF_CLASS_Box
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr null,
      i8 4, i1 true, ptr @._OBJC_REF_CLASS_Box, ptr null, i64 32, ptr null)
  br i1 %ok, label %fast, label %exit
fast:
  %box = call ptr @objcfast.create(ptr %class, i64 32) "objcfast-instance-of"="Box"
  store ptr %class, ptr %box
  %ivar = getelementptr i8, ptr %box, i64 8
  store i64 %value, ptr %ivar
  call void @objcfast.retain(ptr %box)
  br i1 %keeps, label %kept, label %dropped
kept:
  call void @keep(ptr %box)
  ret i64 0
dropped:
  %read = load i64, ptr %ivar
  call void @objcfast.release(ptr %box)
  call void @objcfast.release(ptr %box)
  ret i64 %read
exit:
  ret i64 0
}

; Its address is its identity, and a store to its isa changes its class.
; CHECK-LABEL: define i64 @told_apart(
; CHECK: fast:
; CHECK-NEXT: %hashed = call ptr @objcfast.create(
; CHECK: %changed = call ptr @objcfast.create(
define i64 @told_apart(ptr %other) "objcfast-may-lose-objects" {
  %class = load ptr, ptr @._OBJC_REF_CLASS_Box
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr null,
      i8 4, i1 true, ptr @._OBJC_REF_CLASS_Box, ptr null, i64 32, ptr null)
  br i1 %ok, label %fast, label %exit
fast:
  %hashed = call ptr @objcfast.create(ptr %class, i64 32) "objcfast-instance-of"="Box"
  %address = ptrtoint ptr %hashed to i64
  call void @objcfast.release(ptr %hashed)
  %changed = call ptr @objcfast.create(ptr %class, i64 32) "objcfast-instance-of"="Box"
  store ptr %other, ptr %changed
  call void @objcfast.release(ptr %changed)
  ret i64 %address
exit:
  ret i64 0
}

; On the path that brings a real object, no guard has vouched for the ivar's offset.
; CHECK-LABEL: define i64 @new_or_old(
; CHECK-NOT: @objcfast.create
; CHECK: [[OLD:%.*]] = getelementptr i8, ptr %either, i64 %offset
; CHECK: select i1 {{.*}}, ptr [[OLD]]
; CHECK: call void @objcfast.release(ptr %either)
define i64 @new_or_old(ptr %old, i64 %value, i1 %makes) "objcfast-may-lose-objects" {
start:
  br i1 %makes, label %make, label %join
make:
  %class = load ptr, ptr @._OBJC_REF_CLASS_Box
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr null,
      i8 4, i1 true, ptr @._OBJC_REF_CLASS_Box, ptr null, i64 32, ptr null)
  br i1 %ok, label %fast, label %exit
fast:
  %box = call ptr @objcfast.create(ptr %class, i64 32) "objcfast-instance-of"="Box"
  store ptr %class, ptr %box
  %ivar = getelementptr i8, ptr %box, i64 8
  store i64 %value, ptr %ivar
  br label %join
join:
  %either = phi ptr [ %old, %start ], [ %box, %fast ]
  %narrow = load i32, ptr @__objc_ivar_offset_Box.value.q
  %offset = sext i32 %narrow to i64
  %place = getelementptr i8, ptr %either, i64 %offset
  %read = load i64, ptr %place
  call void @objcfast.release(ptr %either)
  ret i64 %read
exit:
  ret i64 0
}

declare i1 @objcfast.guard(ptr, ...)
declare ptr @objcfast.create(ptr, i64)
declare void @objcfast.retain(ptr)
declare void @objcfast.release(ptr)
declare void @keep(ptr)
