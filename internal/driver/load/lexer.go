package load

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexer splits Go source into names, literals and single bytes, and gives a
// ";" wherever the language inserts one.
type lexer struct {
	src   []byte
	pos   int
	start int
	token []byte
}

var semicolon = []byte{';'}

var nameBytes, blockBytes = func() (name, block [256]bool) {
	for c := range 256 {
		name[c] = c >= utf8.RuneSelf || c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
		block[c] = strings.IndexByte("{}\"'`/", byte(c)) >= 0
	}
	return name, block
}()

func (l *lexer) is(c byte) bool { return len(l.token) > 0 && l.token[0] == c }

func (l *lexer) isName() bool {
	return len(l.token) > 0 && nameBytes[l.token[0]] && (l.token[0] < '0' || l.token[0] > '9')
}

// nesting returns 1 for an opening bracket and -1 for a closing one.
func (l *lexer) nesting() int {
	switch l.token[0] {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

func (l *lexer) endsStatement() bool {
	if len(l.token) == 0 {
		return false
	}
	switch string(l.token) {
	case "const", "func", "import", "type", "var", "struct", "interface", "map", "chan":
		return false
	}
	return nameBytes[l.token[0]] || strings.IndexByte(")]}\"'`", l.token[0]) >= 0 ||
		l.is('.') && l.start > 0 && unicode.IsDigit(rune(l.src[l.start-1])) && l.isFloat()
}

// isFloat reports whether the "." token ends a number such as "1.".
func (l *lexer) isFloat() bool {
	i := l.start
	for i > 0 && nameBytes[l.src[i-1]] {
		i--
	}
	return unicode.IsDigit(rune(l.src[i]))
}

// next returns the next token, or nil at the end.
func (l *lexer) next() []byte {
	for l.pos < len(l.src) {
		start, c := l.pos, l.src[l.pos]
		l.pos++
		switch {
		case c == '\n' && l.endsStatement():
			l.start, l.token = start, semicolon
			return l.token
		case c <= ' ', c == '/' && l.skipComment():
			continue
		case nameBytes[c]:
			for l.pos < len(l.src) && nameBytes[l.src[l.pos]] {
				l.pos++
			}
		case c == '"' || c == '\'' || c == '`':
			l.skipLiteral(c)
		}
		l.start, l.token = start, l.src[start:l.pos]
		return l.token
	}
	l.start, l.token = len(l.src), nil
	return nil
}

// skipComment skips the rest of a comment whose first slash has been read.
func (l *lexer) skipComment() bool {
	rest := l.src[l.pos:]
	var length int
	switch {
	case bytes.HasPrefix(rest, []byte("/")):
		length = bytes.IndexByte(rest, '\n')
	case bytes.HasPrefix(rest, []byte("*")):
		length = bytes.Index(rest[1:], []byte("*/"))
		if length >= 0 {
			length += len("**/")
		}
	default:
		return false
	}
	if length < 0 {
		length = len(rest)
	}
	l.pos += length
	return true
}

func (l *lexer) skipLiteral(quote byte) {
	for ; l.pos < len(l.src) && l.src[l.pos] != quote; l.pos++ {
		if l.src[l.pos] == '\\' && quote != '`' {
			l.pos++
		}
	}
	l.pos = min(l.pos+1, len(l.src))
}

// skipBlock skips to the brace that closes the current token.
func (l *lexer) skipBlock() {
	for depth := 1; depth > 0 && l.pos < len(l.src); {
		c := l.src[l.pos]
		l.pos++
		if !blockBytes[c] {
			continue
		}
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		case '/':
			l.skipComment()
		default:
			l.skipLiteral(c)
		}
	}
	l.start, l.token = l.pos-1, l.src[l.pos-1:l.pos]
}

func (l *lexer) skipStatement() {
	for !l.is(';') && l.next() != nil {
	}
}
