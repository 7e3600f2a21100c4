// --html prints one self-contained page, in which the source stays text.
// RUN: cp %s '%t <i>é&.m'
// RUN: objcfast-explain '%t <i>é&.m' -I%S --html > %t.html
// RUN: FileCheck %s < %t.html --implicit-check-not='<script' --implicit-check-not='<i>' --implicit-check-not=href= --implicit-check-not=src=
#include "../Inputs/Root.h"

// CHECK: <!DOCTYPE html>
// CHECK: <title>Sends in {{.*}} &lt;i&gt;é&amp;.m</title>
// CHECK: return [Root new]; } // &lt;/code&gt;&lt;script&gt;</code>
// CHECK: <li class="changed">{{.*}}rewritten to objc_opt_new
// CHECK-NOT: <table>
// CHECK: <details>
// CHECK: <tr class="differs"><td>{{.*}}@objc_msgSend({{.*}}</td><td>{{.*}}@objc_opt_new(
// CHECK: </details>
// CHECK: </html>
id make(void) { return [Root new]; } // </code><script>
