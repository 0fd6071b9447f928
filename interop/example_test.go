package interop_test

import (
	"fmt"

	"github.com/rejudge/rejudge/interop"
)

func ExampleReport_CheckClaim() {
	report := interop.Report{File: "board.txt", Verdict: interop.OK, Score: new(int64(23082)), Reason: "scores 23082"}
	report.CheckClaim(new(int64(32082)))
	fmt.Println(report)
	fmt.Println("exit code", report.Verdict.ExitCode())
	// Output:
	// false-claim: board.txt: claims 32082, but scores 23082
	// exit code 1
}
