; No abstract operation is left, and a method that reads requests gets an IMP that makes none.
; RUN: %opt -passes=objcfast-lower -mtriple=x86_64-linux-gnu %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: not grep -E '@objcfast\.[a-z_]+\(' %t.ll

@name = constant [6 x i8] c"echo:\00"
@types = constant [11 x i8] c"@24@0:8@16\00"
@selector = global { ptr, ptr } { ptr @name, ptr @types }, section "__objc_selectors"
@category = global { ptr, ptr, ptr, ptr } { ptr null, ptr null, ptr @methods, ptr null },
    section "__objc_cats"

; CHECK: @methods = {{.*}} { ptr @objcfast.method_notes, {{.*}} { ptr @echo.imp, ptr @selector }
@methods = global { ptr, i32, i64, [1 x { ptr, ptr }] }
    { ptr null, i32 1, i64 16, [1 x { ptr, ptr }] [{ ptr, ptr } { ptr @echo, ptr @selector }] }

; A site starts out rejecting every class.
; CHECK: @"objcfast.site.echo:" = {{.*}} { i64 -1, ptr null, i32 0, i32 1, {{.*}} ptr @selector,

; CHECK-LABEL: define internal ptr @echo.imp(
; CHECK-NEXT: musttail call ptr @echo(ptr %0, ptr null, ptr %2)

; CHECK-LABEL: define internal ptr @echo(
; CHECK: and i8 {{.*}}, 2
; CHECK: call void @unknown()
; CHECK: and i8 {{.*}}, 2
; CHECK: and i8 {{.*}}, 1
; CHECK: tail call ptr @objc_autoreleaseReturnValue(ptr %result)
; CHECK: ret ptr %result
define internal ptr @echo(ptr %self, ptr %cmd, ptr %object)
    "objcfast-takes-requests" "objcfast-autoreleases-result" {
  call void @objcfast.retain_unless_held(ptr %object, i32 0)
  call void @unknown()
  call void @objcfast.release_unless_held(ptr %object, i32 0)
  %result = call ptr @make()
  ret ptr %result
}

; CHECK-LABEL: define i1 @guard(
; CHECK: load {{.*}}@"objcfast.site.echo:"
define i1 @guard(ptr %p) {
  %ok = call i1 (ptr, ...) @objcfast.guard(ptr %p,
      i8 0, i1 false, ptr null, ptr @selector, ptr @echo, ptr null)
  ret i1 %ok
}

; CHECK-LABEL: define void @poll(
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: ret void
define void @poll(ptr %p) {
  call void @objcfast.own(ptr %p)
  call void @objcfast.poll()
  ret void
}

; CHECK-LABEL: define void @cold_counting(
; CHECK-NEXT: call preserve_mostcc {{.*}} @objcfast.retain.{{.*}}(ptr {{.*}}%p)
; CHECK-NEXT: call {{.*}} @objcfast.release.{{.*}}(ptr {{.*}}%p)
define void @cold_counting(ptr %p) {
  call void @objcfast.retain(ptr %p) cold
  call void @objcfast.release(ptr %p) cold
  ret void
}

declare i1 @objcfast.guard(ptr, ...)
declare void @objcfast.own(ptr)
declare void @objcfast.poll()
declare void @objcfast.retain(ptr)
declare void @objcfast.release(ptr)
declare void @objcfast.retain_unless_held(ptr, i32)
declare void @objcfast.release_unless_held(ptr, i32)
declare void @unknown()
declare ptr @make()
