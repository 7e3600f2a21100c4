; Where only some paths have made a retain, a flag says whether its release is to be made.
; RUN: %opt -passes=objcfast-ownership %s -o %t.ll
; RUN: %opt -passes=objcfast-verify,objcfast-drop-evidence %t.ll \
; RUN:   | FileCheck %s --implicit-check-not='call void @objcfast.'

; The verifier follows the flags.
; RUN: sed '/phi i1/s/true/false/' %t.ll | %refused | FileCheck %s --check-prefix=CLEAR
; CLEAR: mistake in one_arm_calls: an object gets a reference too many
; RUN: sed '/phi i1/s/false/true/' %t.ll | %refused | FileCheck %s --check-prefix=SET
; SET: mistake in one_arm_calls: an object may be freed while the source still owns it

; CHECK-LABEL: define i64 @one_arm_calls(
; CHECK: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @unknown()
; CHECK: [[MADE:%.*]] = phi i1
; CHECK: br i1 [[MADE]]
; CHECK: call void @objcfast.release(ptr %a)
define i64 @one_arm_calls(ptr %a, i1 %rare) {
  call void @objcfast.retain(ptr %a)
  br i1 %rare, label %call, label %join
call:
  call void @unknown()
  br label %join
join:
  %value = load i64, ptr %a
  call void @objcfast.release(ptr %a)
  ret i64 %value
}

; CHECK-LABEL: define void @both_need_it_later(
; CHECK-NOT: phi
; CHECK: call void @objcfast.retain(ptr %a)
; CHECK-NOT: phi
; CHECK: call void @objcfast.release(ptr %a)
define void @both_need_it_later(ptr %a, i1 %rare) {
  call void @objcfast.retain(ptr %a)
  br i1 %rare, label %call, label %join
call:
  call void @unknown()
  br label %join
join:
  call void @unknown()
  call void @objcfast.release(ptr %a)
  ret void
}

; CHECK-LABEL: define i64 @release_of_what_may_be_nil(
; CHECK: icmp ne ptr %maybe, null
; CHECK: call void @objcfast.retain(ptr %a)
; CHECK-NEXT: call void @objcfast.release(ptr %maybe)
; CHECK: [[MADE:%.*]] = phi i1
; CHECK: br i1 [[MADE]]
; CHECK: call void @objcfast.release(ptr %a)
define i64 @release_of_what_may_be_nil(ptr %a, ptr %owner, i1 %found) {
start:
  br i1 %found, label %some, label %join
some:
  br label %join
join:
  %maybe = phi ptr [ %owner, %some ], [ null, %start ]
  call void @objcfast.retain(ptr %a)
  call void @objcfast.release(ptr %maybe)
  %value = load i64, ptr %a
  call void @objcfast.release(ptr %a)
  ret i64 %value
}

; CHECK-LABEL: define i64 @flag_follows_the_name(
; CHECK: call void @objcfast.retain(ptr %each)
; CHECK-NEXT: call void @unknown()
; CHECK: call void @objcfast.release(ptr %last)
define i64 @flag_follows_the_name(ptr %each, i1 %rare, i1 %wanted) {
  call void @objcfast.retain(ptr %each)
  br i1 %rare, label %call, label %join
call:
  call void @unknown()
  br label %join
join:
  br label %done
done:
  %last = phi ptr [ %each, %join ]
  %value = load i64, ptr %last
  call void @objcfast.release(ptr %last)
  ret i64 %value
}

declare void @objcfast.retain(ptr)
declare void @objcfast.release(ptr)
declare void @unknown()
