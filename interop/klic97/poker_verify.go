package klic97

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rejudge/rejudge/engines/poker"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

func verifyPoker(ctx context.Context, input, answer *source.File, opt interop.Options) (interop.Findings, error) {
	if answer == nil {
		last, err := readCandidate(input)
		if err == nil && last.count == 0 && last.query != nil {
			return interop.Findings{}, last.query.at.Errorf("the query has no answer; give that as a second file, or the list alone to score it as a board")
		}
		return last.judge(ctx, nil, input, err, opt)
	}
	deal, err := ReadDeal(input)
	if err != nil {
		return interop.Findings{}, err
	}
	return checkPoker(ctx, &deal, answer, opt)
}

// checkPoker judges an answer to a deal or, if deal is nil, a file on its own.
func checkPoker(ctx context.Context, deal *poker.Deal, answer *source.File, opt interop.Options) (interop.Findings, error) {
	last, err := readAnswerTo(deal, answer)
	return last.judge(ctx, deal, answer, err, opt)
}

// judge gives the verdict on a candidate, or on err if that ended its reading.
func (c *candidate) judge(ctx context.Context, deal *poker.Deal, answer *source.File, err error, opt interop.Options) (interop.Findings, error) {
	findings := interop.Findings{Reports: []interop.Report{{Game: pokerName, File: answer.Name(), Verdict: interop.OK, Claimed: opt.Claim}}}
	report := &findings.Reports[0]
	switch {
	case err != nil:
		return findings, report.Blame(err)
	case c.count > 0:
	case deal == nil && c.query != nil:
		c.layout = *c.query // to be shown as a board
	default:
		report.Fail(interop.Malformed, answer.Start(), "there is no candidate; expected a list of %d cards", poker.Size)
		return findings, nil
	}
	if deal == nil && c.query != nil {
		quoted, err := c.query.deal()
		if err != nil {
			return findings, err
		}
		deal = &quoted
	}

	if fault := c.fault(deal); fault != nil {
		report.Fail(interop.Illegal, fault.Pos, "%v", fault.Err)
		return findings, nil
	}
	report.Score, report.Reason = new(int64(c.board.Score())), c.describe()
	if c.flaw != nil {
		report.Notes = append(report.Notes, fmt.Sprintf("an earlier candidate, which does not count, is at fault: %v", c.flaw))
	}
	checkClaims(report, &c.layout, opt.Claim)
	if opt.Explain {
		findings.Text = explain(c.board)
	}
	if opt.Optimum {
		err = addOptimum(ctx, report, poker.Deal(c.board), opt)
	}
	return findings, err
}

// fault finds a card that comes twice or, given a deal, is not in it.
func (l *layout) fault(deal *poker.Deal) *source.Error {
	err := l.board.Validate()
	if err == nil && deal != nil {
		err = l.board.Arranges(*deal)
	}
	fault, _ := errors.AsType[*source.Error](l.locate(err))
	return fault
}

// describe gives the score, and whatever a reader should know before trusting it.
func (c *candidate) describe() string {
	text := fmt.Sprintf("scores %d", c.board.Score())
	if c.count > 1 {
		text += fmt.Sprintf(" with the last of %d candidates", c.count)
	}
	if c.cutOff {
		text += " (the rest of the file is cut off)"
	}
	if c.remark {
		text += " (the text after it holds no cards, and is passed over)"
	}
	var hands []string
	for _, line := range c.board.Lines() {
		if hand, inferred := inferredHand(line); inferred && !slices.Contains(hands, hand) {
			hands = append(hands, hand)
		}
	}
	if len(hands) > 0 {
		text += ", using the inferred score for " + strings.Join(hands, " and ")
	}
	return text
}

// inferredHand names a line's hand, and reports whether its score is deduced
// rather than stated.
func inferredHand(line poker.LineScore) (name string, inferred bool) {
	const royalValues = int(poker.Ten + poker.Jack + poker.Queen + poker.King + poker.Ace)
	if line.Score == poker.StraightFlush.Base()+royalValues {
		return "royal flush", true
	}
	return line.Hand.String(), line.Hand.Inferred()
}

// checkClaims checks the total that the caller claims, if any, and then the
// scores that the file has around its board.
func checkClaims(report *interop.Report, cards *layout, total *int64) {
	if report.CheckClaim(total); report.Verdict != interop.OK {
		report.Line, report.Column = cards.at.Line, cards.at.Column
		return
	}
	if i := slices.IndexFunc(cards.claims, func(c claim) bool { return c.total }); i >= 0 && total == nil {
		report.Claimed = &cards.claims[i].score // even if a line is found false first
	}
	lines, order := cards.board.Lines(), drawingOrder()
	for _, stated := range cards.claims {
		if stated.total {
			report.CheckClaim(&stated.score)
		} else {
			if line := lines[order[0]]; int64(line.Score) != stated.score {
				report.Fail(interop.FalseClaim, stated.at, "claims %d for %v, which scores %d; the board %s", stated.score, line.Line, line.Score, report.Reason)
			}
			order = order[1:]
		}
		if report.Verdict != interop.OK {
			report.Line, report.Column = stated.at.Line, stated.at.Column
			return
		}
	}
}

// addOptimum sets the report's score beside the best that the deal allows.
func addOptimum(ctx context.Context, report *interop.Report, deal poker.Deal, opt interop.Options) error {
	limit := cmp.Or(opt.Time, pokerLimit)
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	best, err := poker.Solve(timed, deal, poker.Options{Threads: opt.Threads}, nil)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	score, bound := *report.Score, int64(best.Bound)
	if !best.Proved {
		report.Reason += fmt.Sprintf("; that is at least %s of the best possible, which was not proved in %v but lies between %d and %d",
			percent(score, bound), limit, max(score, int64(best.Score)), bound)
		return nil
	}
	report.Optimum, report.Share = &bound, new(float64(score)/float64(bound))
	report.Reason += fmt.Sprintf("; that is %s of the optimum, %d", percent(score, bound), bound)
	if claim := report.Claimed; claim != nil && *claim != score {
		report.Reason += fmt.Sprintf(", and the claim would be %s", percent(*claim, bound))
	}
	return nil
}

// percent rounds to two places, but never to 100% unless that is exact.
func percent(part, whole int64) string {
	share := 100 * float64(part) / float64(whole)
	switch {
	case part < whole:
		share = min(share, 99.99)
	case part > whole:
		share = max(share, 100.01)
	}
	return fmt.Sprintf("%.2f%%", share)
}
