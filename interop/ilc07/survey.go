package ilc07

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop/internal/english"
)

// A survey is what the tokens of an entry's source show.
type survey struct {
	declarations, theForms sightings
	usesASDF               bool
	packages               []string // that it defines
	defined                []string // names of functions, variables and types
	required               []string // modules
	guards                 []guard
}

// sightings counts a kind of form, and remembers where the first is.
type sightings struct {
	count int
	first source.Pos
}

// A guard is a form under #+ or #-.
type guard struct {
	condition string // such as "#+lispworks"
	form      []byte
}

// maxGuarded bounds how far past a conditional the survey looks.
const maxGuarded = 16 << 10

func (s *survey) add(name string, text []byte) {
	sight := func(kind *sightings, at int) {
		if kind.count++; kind.count == 1 {
			kind.first = source.Pos{File: name, Line: 1 + bytes.Count(text[:at], []byte("\n"))}
		}
	}
	var twoBack, last string
	for c := (cursor{text: text}); c.at < len(text); {
		word := c.word()
		ahead := cursor{text: text[:min(len(text), c.at+maxGuarded)], at: c.at}
		s.usesASDF = s.usesASDF || strings.HasPrefix(word, "ASDF:") || bareName(word) == "ASDF"
		if word == "#+" || word == "#-" {
			s.guards = append(s.guards, guard{word + string(ahead.form()), ahead.form()})
		}
		if last == "(" && twoBack != "'" {
			switch strings.TrimPrefix(word, "CL:") {
			case "DECLARE", "DECLAIM", "PROCLAIM":
				if declaresType(ahead) {
					sight(&s.declarations, c.at)
				}
			case "THE":
				if len(arguments(ahead)) == 2 {
					sight(&s.theForms, c.at)
				}
			case "DEFPACKAGE", "MAKE-PACKAGE":
				s.packages = append(s.packages, bareName(string(ahead.form())))
			case "REQUIRE":
				s.required = append(s.required, bareName(string(ahead.form())))
			case "DEFUN", "DEFMACRO", "DEFGENERIC", "DEFVAR", "DEFPARAMETER", "DEFCONSTANT", "DEFSTRUCT", "DEFCLASS", "DEFTYPE":
				name := ahead.word()
				if name == "(" {
					name = ahead.word()
				}
				if isPlainASCII(name, "") {
					s.defined = append(s.defined, name)
				}
			}
		}
		twoBack, last = last, word
	}
}

// bareName is the name that a string designator such as '#:foo or "FOO" gives.
func bareName(designator string) string { return strings.ToUpper(strings.Trim(designator, `'#:"|`)) }

// arguments returns the forms up to the end of the current list.
func arguments(c cursor) (forms [][]byte) {
	for form := c.form(); len(form) > 0 && form[0] != ')'; form = c.form() {
		forms = append(forms, form)
	}
	return forms
}

// declaresType holds if any specifier is other than the standard's own that
// declare no type: (fixnum x) is short for (type fixnum x).
func declaresType(c cursor) bool {
	return slices.ContainsFunc(arguments(c), func(specifier []byte) bool {
		inside, isList := bytes.CutPrefix(bytes.TrimLeft(specifier, "'`"), []byte("("))
		switch (&cursor{text: inside}).word() {
		case "IGNORE", "IGNORABLE", "SPECIAL", "OPTIMIZE", "INLINE", "NOTINLINE", "DYNAMIC-EXTENT", "DECLARATION", ")":
			return false
		}
		return isList
	})
}

// notes names what would have barred the prize for speed.
func (s *survey) notes() (notes []string) {
	for _, kind := range []struct {
		sightings
		noun string
	}{{s.declarations, "type declaration"}, {s.theForms, "`the` form"}} {
		if kind.count > 0 {
			notes = append(notes, fmt.Sprintf("has %s, first at %s, which barred the speed prize", english.Count(kind.count, kind.noun), kind.first))
		}
	}
	return notes
}

// lacking returns the package, module or feature for want of which the entry
// failed with a message, or "" if the failure is its own. It goes by the words
// of the three Lisps, whose condition types do not tell.
func (s *survey) lacking(message string) string {
	const name = `[#:"]*([^\s"<>]*[^\s"<>.,])`
	for _, sign := range []struct{ noun, pattern string }{
		{"package", `package ` + name + ` does not exist`},
		{"package", `the name ` + name + `"? does not designate any package`},
		{"package", `no package with (?:the )?name ` + name},
		{"module", `don't know how to require ` + name},
		{"system", `component ` + name + `"? not found`},
	} {
		if match := regexp.MustCompile("(?i)" + sign.pattern).FindStringSubmatch(message); match != nil && !slices.Contains(s.packages, bareName(match[1])) {
			return fmt.Sprintf("the %s %s", sign.noun, bareName(match[1]))
		}
	}
	for _, pattern := range []string{
		`symbol "(?P<symbol>[^"]+)" not found in the (?P<package>\S+) package`,
		`cannot find the external symbol (?P<symbol>\S+) in #<"(?P<package>[^"]+)" package>`,
		`#<package (?P<package>[^>]+)> has no external symbol with name "(?P<symbol>[^"]+)"`,
	} {
		sign := regexp.MustCompile("(?i)" + pattern)
		if match := sign.FindStringSubmatch(message); match != nil && !slices.Contains(s.packages, match[sign.SubexpIndex("package")]) {
			return fmt.Sprintf("the symbol %s:%s", match[sign.SubexpIndex("package")], match[sign.SubexpIndex("symbol")])
		}
	}
	for _, module := range s.required {
		// CLISP looks for a module as a file.
		if strings.HasPrefix(strings.ToUpper(message), "THE FILE "+module+",") {
			return "the module " + module
		}
	}
	return s.lackingFeature(message)
}

// lackingFeature looks for a conditional that hides the definition of an
// undefined function, or that raises the error itself.
func (s *survey) lackingFeature(message string) string {
	var undefined string
	if match := regexp.MustCompile(`(?i)(?:undefined function|defines no function) (\S+)|function (\S+) is undefined`).FindStringSubmatch(message); match != nil {
		name := match[1] + match[2]
		undefined = name[strings.LastIndexByte(name, ':')+1:]
	}
	for _, g := range s.guards {
		if undefined != "" && g.defines(undefined) || g.raises(message) {
			return "the feature in " + source.Excerpt(strings.Join(strings.Fields(g.condition), " "))
		}
	}
	return ""
}

func (g guard) defines(name string) bool {
	last := ""
	for c := (cursor{text: g.form}); c.at < len(c.text); {
		word := c.word()
		if word == name && strings.HasPrefix(last, "DEF") {
			return true
		}
		last = word
	}
	return false
}

func (g guard) raises(message string) bool {
	c := cursor{text: g.form}
	if c.word() != "(" || c.word() != "ERROR" {
		return false
	}
	start, _, _ := strings.Cut(strings.Trim(string(c.next()), `"`), "~")
	start = strings.Join(strings.Fields(start), " ")
	return start != "" && strings.Contains(message, start)
}
