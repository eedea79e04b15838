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

// Surroundings returns those of the finding. Past the ends of a block, its neighbours are those of the statement around that.
func (f *Finding) Surroundings() Surroundings {
	var own, heads string
	var before, after []ast.Stmt
	around := f.File.Around(f.File.Tokens.Pos(f.Pos.Offset))
	for i := 1; i < len(around); i++ {
		list := source.Statements(around[i])
		if at := slices.IndexFunc(list, func(stmt ast.Stmt) bool { return stmt == around[i-1] }); at >= 0 {
			own = cmp.Or(own, f.File.Text(list[at]))
			earlier := slices.Clone(list[max(at-2, 0):at])
			slices.Reverse(earlier)
			before, after = append(before, earlier...), append(after, list[at+1:min(at+3, len(list))]...)
		}
		if own != "" {
			heads += headOf(f.File, around[i])
		}
	}
	nth := func(list []ast.Stmt, i int) string {
		if i < len(list) {
			return f.File.Text(list[i])
		}
		return ""
	}
	var digests strings.Builder
	for _, text := range []string{own, heads, nth(before, 0), nth(before, 1), nth(after, 0), nth(after, 1)} {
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

// IsElsewhere reports whether nothing around two statements is the same. It is false if either is "".
func (s Surroundings) IsElsewhere(other Surroundings) bool {
	if s == "" || other == "" {
		return false
	}
	withOthersStatement := other[:digestLength] + s[digestLength:]
	return withOthersStatement.Likeness(other) == weights[0]
}
