package lisp

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Limits on the numbers that need long arithmetic. Decimal integers need none.
const (
	maxConverted = 2000
	maxDenormals = 10_000
)

var (
	errLongNumber = errors.New("a ratio or a number in another radix has at most 2000 characters")
	errDenormals  = errors.New("a file holds at most 10000 floats that are denormal or underflow")
)

// A number is a word in decimal number syntax.
type number struct {
	kind   Kind
	text   []byte
	marker int // the index of a float's exponent letter, or 0
}

func isSign(b byte) bool { return b == '+' || b == '-' }

// isPlainInteger holds for an integer that is written as it is printed.
func isPlainInteger(word []byte) bool {
	start := 0
	if word[0] == '-' {
		start = 1
	}
	return start < len(word) && skipDigits(word, start) == len(word) && (word[start] != '0' || len(word) == 1)
}

func skipDigits(word []byte, i int) int {
	for i < len(word) && isDigit(word[i]) {
		i++
	}
	return i
}

func skipSign(word []byte, i int) int {
	if i < len(word) && isSign(word[i]) {
		i++
	}
	return i
}

// splitNumber reports whether a word is a number, and of which kind.
func splitNumber(word []byte) (number, bool) {
	start := skipSign(word, 0)
	i := skipDigits(word, start)
	digits := i > start
	switch rest := word[i:]; {
	case len(rest) == 0, string(rest) == ".":
		return number{kind: Integer, text: word[:i]}, digits
	case rest[0] == '/':
		return number{kind: Ratio, text: word}, digits && len(rest) > 1 && skipDigits(rest, 1) == len(rest)
	case rest[0] == '.':
		fraction := skipDigits(rest, 1)
		i, digits = i+fraction, digits || fraction > 1
	}
	if i == len(word) || !digits {
		return number{kind: Float, text: word}, digits
	}
	exponent := skipSign(word, i+1)
	return number{Float, word, i},
		strings.IndexByte("ESFDL", upper(word[i])) >= 0 && exponent < len(word) && skipDigits(word, exponent) == len(word)
}

func (a *atomReader) appendNumber(out []byte, n number) ([]byte, Kind, error) {
	switch n.kind {
	case Ratio:
		return appendRational(out, string(n.text), 10)
	case Float:
		out, err := a.appendFloat(out, n)
		return out, Float, err
	}
	digits := bytes.TrimLeft(n.text, "+-0")
	if len(digits) == 0 {
		return append(out, '0'), Integer, nil
	}
	if n.text[0] == '-' {
		out = append(out, '-')
	}
	return append(out, digits...), Integer, nil
}

func (a *atomReader) appendFloat(out []byte, n number) ([]byte, error) {
	text := string(n.text)
	bits, precision, letter, smallest := 32, uint(24), byte('e'), 0x1p-126
	if n.marker > 0 {
		text = text[:n.marker] + "e" + text[n.marker+1:]
		if marker := upper(n.text[n.marker]); marker == 'D' || marker == 'L' {
			bits, precision, letter, smallest = 64, 53, 'd', 0x1p-1022
		}
	}
	value, err := strconv.ParseFloat(text, bits)
	if err != nil {
		return out, fmt.Errorf("too large for a float of %d bits; expected a smaller exponent", bits)
	}
	size := math.Abs(value)
	if size < smallest && bytes.ContainsAny(n.text, "123456789") {
		if a.denormals++; a.denormals > maxDenormals {
			return out, errDenormals
		}
	}
	if size == 0 || 1e-3 <= size && size < 1e7 {
		out = appendWithPoint(out, strconv.FormatFloat(value, 'f', -1, bits))
		if letter == 'd' {
			out = append(out, "d0"...)
		}
		return out, nil
	}
	// SBCL prints a denormal as if it had all its bits. Underflow gives zero.
	if size < smallest {
		text = new(big.Float).SetFloat64(value).SetPrec(precision).Text('e', -1)
	} else {
		text = strconv.FormatFloat(value, 'e', -1, bits)
	}
	mantissa, exponent, _ := strings.Cut(text, "e")
	out = append(appendWithPoint(out, mantissa), letter)
	if exponent[0] == '-' {
		out = append(out, '-')
	}
	return append(out, strings.TrimLeft(exponent, "+-0")...), nil
}

func appendWithPoint(out []byte, digits string) []byte {
	if out = append(out, digits...); !strings.Contains(digits, ".") {
		out = append(out, ".0"...)
	}
	return out
}

// appendRadix reads #b, #o, #x or #Nr, and refuses any other word that starts with #.
func appendRadix(out []byte, word string) ([]byte, Kind, error) {
	letter := skipDigits([]byte(word), 1)
	var radix int
	switch upper(word[letter]) {
	case 'B':
		radix = 2
	case 'O':
		radix = 8
	case 'X':
		radix = 16
	case 'R':
		if radix, _ = strconv.Atoi(word[1:letter]); radix < 2 || radix > 36 {
			return out, Integer, errors.New("expected a radix from 2 to 36")
		}
	default:
		return out, Symbol, errBeyondData
	}
	return appendRational(out, word[letter+1:], radix)
}

func appendRational(out []byte, text string, radix int) ([]byte, Kind, error) {
	if len(text) > maxConverted {
		return out, Ratio, errLongNumber
	}
	above, below, isRatio := strings.Cut(text, "/")
	if !isRatio {
		below = "1"
	}
	numerator, okAbove := new(big.Int).SetString(above, radix)
	denominator, okBelow := new(big.Int).SetString(below, radix)
	switch {
	case !okAbove || !okBelow || isSign(below[0]):
		return out, Ratio, fmt.Errorf("expected an integer or a ratio in radix %d", radix)
	case denominator.Sign() == 0:
		return out, Ratio, errors.New("division by zero; expected another denominator")
	}
	ratio := new(big.Rat).SetFrac(numerator, denominator)
	if ratio.IsInt() {
		return ratio.Num().Append(out, 10), Integer, nil
	}
	return append(out, ratio.String()...), Ratio, nil
}
