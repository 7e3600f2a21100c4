; A pool is pushed only on the paths where something could be put into it.
; RUN: %opt -passes='objcfast-remove-pools,sroa' %s | FileCheck %s

; CHECK-LABEL: define void @rarely_needed(
; CHECK-NOT: autoreleasePool
; CHECK: exit:
; CHECK-NEXT: [[POOL:%.*]] = call ptr @llvm.objc.autoreleasePoolPush()
; CHECK-NEXT: call void @unknown()
; CHECK-NEXT: call void @llvm.objc.autoreleasePoolPop(ptr [[POOL]])
define void @rarely_needed(i1 %ok) "objcfast-guarded" {
  %pool = call ptr @llvm.objc.autoreleasePoolPush()
  br i1 %ok, label %fast, label %exit, !prof !{!"branch_weights", i32 2000, i32 1}
fast:
  call void @llvm.objc.autoreleasePoolPop(ptr %pool)
  ret void
exit:
  call void @unknown()
  call void @llvm.objc.autoreleasePoolPop(ptr %pool)
  ret void
}

; A release may run a -dealloc that autoreleases.
; CHECK-LABEL: define void @around_release(
; CHECK-NEXT: autoreleasePoolPush
; CHECK-NEXT: @objcfast.release
; CHECK-NEXT: autoreleasePoolPop
define void @around_release(ptr %object) "objcfast-guarded" {
  %pool = call ptr @llvm.objc.autoreleasePoolPush()
  call void @objcfast.release(ptr %object)
  call void @llvm.objc.autoreleasePoolPop(ptr %pool)
  ret void
}

declare ptr @llvm.objc.autoreleasePoolPush()
declare void @llvm.objc.autoreleasePoolPop(ptr)
declare void @objcfast.release(ptr)
declare void @unknown()
