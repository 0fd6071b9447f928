package kl1

// Priorities run from 0, which binds tightest, to maxPriority.
const (
	maxPriority   = 1200
	barPriority   = 1100
	commaPriority = 1000
	argPriority   = 999
)

// An operator has its own priority, which is 0 if there is no such operator, and
// the highest that its operands may have.
type operator struct{ priority, left, right int }

func fx(p int) operator  { return operator{priority: p, right: p - 1} }
func fy(p int) operator  { return operator{priority: p, right: p} }
func xf(p int) operator  { return operator{priority: p, left: p - 1} }
func xfx(p int) operator { return operator{p, p - 1, p - 1} }
func xfy(p int) operator { return operator{p, p - 1, p} }
func yfx(p int) operator { return operator{p, p, p - 1} }

func prefixOperator(name string) operator {
	switch name {
	case ":-", "?-":
		return fx(1200)
	case "implicit", "local_implicit", "mode", "public", "with_macro":
		return fx(1150)
	case `\+`, "nospy", "spy":
		return fy(900)
	case "+", "-":
		return fx(500)
	case "$~", "~":
		return fy(300)
	case "&":
		return fx(200)
	case "#":
		return fx(100)
	case "module":
		return fx(80)
	}
	return operator{}
}

func infixOperator(name string) operator {
	switch name {
	case "-->", ":-":
		return xfx(1200)
	case ";":
		return xfy(1100)
	case "->":
		return xfy(1050)
	case ",":
		return xfy(commaPriority)
	case ":":
		return xfy(800)
	case "=>", // KLIC lists it at 1090 too, but finds this entry first.
		"=", `\=`, "==", `\==`, "=..", ":=", "is", "<=", "<==", "<<=",
		"=:=", `=\=`, "<", "=<", ">", ">=", "+=", "-=", "*=", "/=",
		"@<", "@=<", "@>", "@>=", "&<", "&<=", "&=<", "&>", "&>=",
		"$:=", "$=:=", `$=\=`, "$<", "$<=", "$=<", "$>", "$>=", "$+=", "$-=", "$*=", "$/=",
		"$$:=", "$$=:=", `$$=\=`, "$$<", "$$<=", "$$=<", "$$>", "$$>=":
		return xfx(700)
	case "@":
		return xfy(700)
	case "+", "-", `/\`, `\/`, "xor":
		return yfx(500)
	case "*", "/", "//", "<<", ">>":
		return yfx(400)
	case "mod":
		return xfx(300)
	case "**":
		return xfy(300)
	case "^":
		return xfy(200)
	case "#":
		return xfx(100)
	case "::":
		return xfx(90)
	}
	return operator{}
}

func postfixOperator(name string) operator {
	if name == "++" || name == "--" {
		return xf(150)
	}
	return operator{}
}

// followsTerm reports whether an atom can go on from a term before it.
func followsTerm(name string) bool {
	return infixOperator(name).priority > 0 || postfixOperator(name).priority > 0
}

func isOperator(name string) bool { return followsTerm(name) || prefixOperator(name).priority > 0 }
