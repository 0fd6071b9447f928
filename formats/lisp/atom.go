package lisp

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var errBeyondData = errors.New("this syntax is beyond data; expected a symbol, number, string, character, list or vector")

// An atomReader turns an atom as written into the atom as printed. It keeps
// its buffers from one atom to the next.
type atomReader struct {
	printed, plain []byte
	denormals      int
}

// read returns text that lasts until the next call.
func (a *atomReader) read(written []byte) (printed []byte, kind Kind, err error) {
	if isPlainInteger(written) {
		return written, Integer, nil
	}
	out := a.printed[:0]
	switch {
	case written[0] == '"':
		a.plain = unescape(a.plain[:0], written[1:len(written)-1])
		out, kind = appendDelimited(out, a.plain, '"'), String
	case bytes.HasPrefix(written, []byte(`#\`)):
		kind = Character
		out, err = appendCharacter(out, string(written[2:]))
	case bytes.HasPrefix(written, []byte("#:")):
		out, err = a.appendUninterned(out, written[2:])
	case written[0] == '#':
		out, kind, err = appendRadix(out, string(written))
	default:
		if number, ok := splitNumber(written); ok {
			out, kind, err = a.appendNumber(out, number)
		} else {
			out, kind, err = a.appendSymbol(out, written)
		}
	}
	a.printed = out
	return out, kind, err
}

// unescape appends text without its backslashes.
func unescape(out, text []byte) []byte {
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		}
		out = append(out, text[i])
	}
	return out
}

// appendDelimited appends text between two marks, with the escapes that it needs.
func appendDelimited(out, text []byte, mark byte) []byte {
	out = append(out, mark)
	for _, b := range text {
		if b == mark || b == '\\' {
			out = append(out, '\\')
		}
		out = append(out, b)
	}
	return append(out, mark)
}

// controlNames are SBCL's names of the characters below the space.
var controlNames = [...]string{
	"Nul", "Soh", "Stx", "Etx", "Eot", "Enq", "Ack", "Bel", "Backspace", "Tab", "Newline", "Vt", "Page", "Return", "So", "Si",
	"Dle", "Dc1", "Dc2", "Dc3", "Dc4", "Nak", "Syn", "Etb", "Can", "Em", "Sub", "Esc", "Fs", "Gs", "Rs", "Us",
}

const rubout = 0x7f

func appendCharacter(out []byte, name string) ([]byte, error) {
	r, ok := characterNamed(name)
	out = append(out, `#\`...)
	switch {
	case !ok:
		return out, errors.New("no such character; expected one character, a name such as Space, or a code such as U+3042")
	case r < ' ':
		return append(out, controlNames[r]...), nil
	case r == rubout:
		return append(out, "Rubout"...), nil
	}
	return utf8.AppendRune(out, r), nil
}

func characterNamed(name string) (rune, bool) {
	if r, width := utf8.DecodeRuneInString(name); width == len(name) {
		if width == 1 {
			r = rune(name[0]) // beyond ASCII, this is Latin-1
		}
		return r, true
	}
	switch name = strings.ToUpper(name); name {
	case "SPACE":
		return ' ', true
	case "LINEFEED":
		return '\n', true
	case "NULL":
		return 0, true
	case "ESCAPE":
		return 0x1b, true
	case "RUBOUT", "DELETE", "DEL":
		return rubout, true
	}
	if code := slices.IndexFunc(controlNames[:], func(known string) bool { return strings.EqualFold(known, name) }); code >= 0 {
		return rune(code), true
	}
	code, err := strconv.ParseUint(strings.TrimPrefix(name[1:], "+"), 16, 31)
	return rune(code), name[0] == 'U' && err == nil && utf8.ValidRune(rune(code))
}
