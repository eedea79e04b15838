package rbac

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/fix"
)

// byHand is for a gap that only manifests have.
func byHand(g gap) error {
	var places []string
	for _, s := range g.installs() {
		file, line := s.RuleToEdit(g.Right(g.Verbs[0]))
		if place := fmt.Sprintf("%s:%d", g.contract.Relative(file), line); !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return fmt.Errorf("manifests are not rewritten; add the verbs at %s, or generate the role again", list(places))
}

// grant writes markers for the gaps of one function, above that function.
func grant(b *fix.Builder, gaps []gap) error {
	at, node, err := b.Locate(gaps[0].Site)
	if err != nil {
		return err
	}
	decl := at.Declaration(node)
	var added []string
	moved := map[*ast.CommentGroup]bool{}
	for _, g := range merged(gaps) {
		idle, _ := g.idleMarker()
		if file := b.Host.File(idle.Pos.Filename); idle.Idle == marker.InDoc && file != nil {
			if owner := file.DeclarationAt(file.Tokens.Pos(idle.Pos.Offset)); !moved[marker.DocOf(owner)] {
				moved[marker.DocOf(owner)] = true
				moveOut(b.In(file), owner)
			}
		} else {
			added = append(added, marker.Spell(g.Group, g.Resource, g.Verbs))
		}
	}
	b.Title("Move the markers out of the doc comment, where they have no effect")
	if len(added) > 0 {
		b.Title("Grant the missing verbs with a marker")
		at.Insert(startOf(decl), strings.Join(added, "\n")+"\n\n")
	}
	b.Alters("the operator gets these rights once you regenerate its role")
	return nil
}

func startOf(decl ast.Decl) token.Pos {
	if doc := marker.DocOf(decl); doc != nil {
		return doc.Pos()
	}
	return decl.Pos()
}

// moveOut puts the markers of a declaration's doc comment above that comment.
func moveOut(b *fix.Builder, decl ast.Decl) {
	doc := marker.DocOf(decl)
	var markers, rest []string
	for _, comment := range doc.List {
		if strings.HasPrefix(marker.Text(comment), marker.RBACPrefix) {
			markers = append(markers, b.Text(comment))
		} else {
			rest = append(rest, b.Text(comment))
		}
	}
	b.Replace(doc, strings.Join(slices.Concat(markers, []string{""}, rest), "\n"))
}
