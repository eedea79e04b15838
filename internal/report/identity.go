package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Users store these digests in baselines, so what goes into them cannot change.

// Code returns a digest of the source that a finding marks, ignoring layout and comments.
func (f *Finding) Code() string { return digestOf(f.File.Content[f.Pos.Offset:f.End.Offset]) }

func digestOf(text []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	digest := sha256.New()
	// A function literal's body is other code, and may change without making this finding new.
	for _, kind, literal := s.Scan(); kind != token.EOF && kind != token.FUNC; _, kind, literal = s.Scan() {
		if kind != token.COMMA && kind != token.SEMICOLON {
			digest.Write([]byte(cmp.Or(literal, kind.String()) + " "))
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:6])
}

// Surroundings tells a finding from others that mark the same code in one function. It is a short digest each
// of its statement, of the conditions and loops around that, of the two statements before it and of the two after.
type Surroundings string

// weights says how much each digest counts. The statement just before a write is most often the change that it saves.
var weights = []int{2, 2, 2, 1, 1, 1}

const digestLength = 3

// Surroundings returns those of the finding.
func (f *Finding) Surroundings() Surroundings {
	var list []ast.Stmt
	var heads string
	at, around := 0, f.File.Around(f.File.Tokens.Pos(f.Pos.Offset))
	for i := 1; i < len(around); i++ {
		if list != nil {
			heads += headOf(f.File, around[i])
		} else if stmt, ok := around[i-1].(ast.Stmt); ok && slices.Contains(source.Statements(around[i]), stmt) {
			list = source.Statements(around[i])
			at, heads = slices.Index(list, stmt), headOf(f.File, around[i])
		}
	}
	neighbour := func(distance int) string {
		if i := at + distance; i >= 0 && i < len(list) {
			return f.File.Text(list[i])
		}
		return ""
	}
	var digests strings.Builder
	for _, text := range []string{neighbour(0), heads, neighbour(-1), neighbour(-2), neighbour(1), neighbour(2)} {
		digests.WriteString(digestOf([]byte(text))[:digestLength])
	}
	return Surroundings(digests.String())
}

// headOf returns the part of a compound statement that comes before its body, or "".
func headOf(file *source.File, node ast.Node) string {
	switch node := node.(type) {
	case *ast.IfStmt:
		return file.Between(node.Pos(), node.Body.Pos())
	case *ast.ForStmt:
		return file.Between(node.Pos(), node.Body.Pos())
	case *ast.RangeStmt:
		return file.Between(node.Pos(), node.Body.Pos())
	case *ast.CaseClause:
		return file.Between(node.Pos(), node.Colon)
	}
	return ""
}

// Likeness says how much two have in common. It is 0 if either is "".
func (s Surroundings) Likeness(other Surroundings) (likeness int) {
	for i, weight := range weights {
		if start, end := i*digestLength, (i+1)*digestLength; end <= min(len(s), len(other)) && s[start:end] == other[start:end] {
			likeness += weight
		}
	}
	return likeness
}
