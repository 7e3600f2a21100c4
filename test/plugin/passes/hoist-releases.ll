; A branch that runs no unknown code does not count for the sake of one that does.
; RUN: %opt -passes=objcfast-hoist-releases,objcfast-ownership,objcfast-verify %s | FileCheck %s

; CHECK-LABEL: define void @one_branch(
; CHECK-NOT: @objcfast.{{retain|release}}(
; CHECK: slow:
; CHECK-NEXT: @objcfast.retain(ptr %object)
; CHECK-NEXT: @unknown()
; CHECK-NEXT: @objcfast.release(ptr %object)
; CHECK-NOT: @objcfast.{{retain|release}}(
; CHECK: ret void
define void @one_branch(ptr %object, i1 %rare) "objcfast-guarded" {
  call void @objcfast.retain(ptr %object)
  br i1 %rare, label %slow, label %join
slow:
  call void @unknown()
  br label %join
join:
  call void @objcfast.release(ptr %object)
  ret void
}

; The object must outlive the load.
; CHECK-LABEL: define i64 @used_after_join(
; CHECK: join:
; CHECK-NEXT: load
; CHECK-NEXT: @objcfast.release(ptr %object)
define i64 @used_after_join(ptr %object, i1 %rare) "objcfast-guarded" {
  call void @objcfast.retain(ptr %object)
  br i1 %rare, label %slow, label %join
slow:
  call void @unknown()
  br label %join
join:
  %value = load i64, ptr %object
  call void @objcfast.release(ptr %object)
  ret i64 %value
}

declare void @objcfast.retain(ptr)
declare void @objcfast.release(ptr)
declare void @unknown()
