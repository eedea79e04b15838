package patch

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (p *Patcher) block(block *ast.BlockStmt) *ast.BlockStmt {
	return &ast.BlockStmt{Lbrace: block.Lbrace, List: p.statements(block.List), Rbrace: block.Rbrace}
}

func (p *Patcher) statements(list []ast.Stmt) []ast.Stmt {
	var patched []ast.Stmt
	for _, stmt := range list {
		patched = append(patched, p.statement(stmt))
	}
	return patched
}

// unknownStatement stands for a statement of which only some operands are known.
func (p *Patcher) unknownStatement(at token.Pos, exprs ...ast.Expr) ast.Stmt {
	return &ast.ExprStmt{X: p.unknownCall(at, exprs...)}
}

func (p *Patcher) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.BlockStmt:
		return p.block(s)
	case *ast.LabeledStmt:
		return &ast.LabeledStmt{Label: s.Label, Colon: s.Colon, Stmt: p.statement(s.Stmt)}
	case *ast.ExprStmt:
		if patched, ok := p.expression(s.X); ok {
			return &ast.ExprStmt{X: patched}
		}
		return p.unknownStatement(s.Pos(), s.X)
	case *ast.AssignStmt:
		return p.assignment(s)
	case *ast.DeclStmt:
		return p.declaration(s)
	case *ast.ReturnStmt:
		return p.returning(s)
	case *ast.GoStmt:
		return &ast.GoStmt{Go: s.Go, Call: p.laterCall(s.Call)}
	case *ast.DeferStmt:
		return &ast.DeferStmt{Defer: s.Defer, Call: p.laterCall(s.Call)}
	case *ast.IfStmt:
		return &ast.IfStmt{If: s.If, Init: p.statement(s.Init), Cond: p.condition(s.Cond), Body: p.block(s.Body), Else: p.statement(s.Else)}
	case *ast.ForStmt:
		return &ast.ForStmt{For: s.For, Init: p.statement(s.Init), Cond: p.condition(s.Cond), Post: p.statement(s.Post), Body: p.block(s.Body)}
	case *ast.RangeStmt:
		return p.ranging(s)
	case *ast.SwitchStmt:
		return p.switching(s)
	case *ast.TypeSwitchStmt:
		return &ast.TypeSwitchStmt{Switch: s.Switch, Init: p.statement(s.Init), Assign: s.Assign, Body: p.block(s.Body)}
	case *ast.CaseClause:
		patched := &ast.CaseClause{Case: s.Case, List: s.List, Colon: s.Colon, Body: p.statements(s.Body)}
		p.Info.Implicits[patched] = p.Info.Implicits[s]
		return patched
	case *ast.SelectStmt:
		return &ast.SelectStmt{Select: s.Select, Body: p.block(s.Body)}
	case *ast.CommClause:
		return &ast.CommClause{Case: s.Case, Comm: s.Comm, Colon: s.Colon, Body: p.statements(s.Body)}
	case *ast.IncDecStmt:
		if !IsWhole(p.Info, s) {
			return p.unknownStatement(s.Pos(), s.X)
		}
	case *ast.SendStmt:
		if !IsWhole(p.Info, s) {
			return p.unknownStatement(s.Pos(), s.Chan, s.Value)
		}
	}
	return stmt
}

func (p *Patcher) laterCall(call *ast.CallExpr) *ast.CallExpr {
	if literal, ok := call.Fun.(*ast.FuncLit); ok && len(call.Args) == 0 {
		patched := *call
		patched.Fun, _ = p.expression(literal)
		p.Info.Types[&patched] = p.Info.Types[call]
		return &patched
	}
	if patched, ok := p.expression(call); ok {
		return patched.(*ast.CallExpr)
	}
	return p.unknownCall(call.Lparen, call)
}

// values returns right-hand sides for the wanted types.
func (p *Patcher) values(want []types.Type, given []ast.Expr) []ast.Expr {
	if len(given) == 1 && len(want) > 1 {
		patched, ok := p.expression(given[0])
		if tuple, isTuple := p.Info.TypeOf(patched).(*types.Tuple); ok && isTuple && tuple.Len() == len(want) && !slices.Contains(want, types.Type(invalid)) {
			return []ast.Expr{patched}
		}
	}
	var values []ast.Expr
	for i, t := range want {
		if len(given) == len(want) {
			values = append(values, p.as(t, given[i]))
		} else if i == 0 {
			values = append(values, p.unknownValue(t, given[0].Pos(), given...))
		} else {
			values = append(values, p.unknownValue(t, given[0].Pos(), p.variablesIn(given)...))
		}
	}
	return values
}

func (p *Patcher) assignment(s *ast.AssignStmt) ast.Stmt {
	isPlain := s.Tok == token.ASSIGN || s.Tok == token.DEFINE
	if !isPlain && IsWhole(p.Info, s) {
		return s
	}
	patched := &ast.AssignStmt{TokPos: s.TokPos, Tok: token.ASSIGN}
	if isPlain {
		patched.Tok = s.Tok
	}
	var want []types.Type
	var lost []ast.Expr
	for _, target := range s.Lhs {
		t := p.Info.TypeOf(target)
		if id, ok := target.(*ast.Ident); ok && id.Name == "_" {
			t = anything
		} else if t == nil || !IsWhole(p.Info, target) {
			if !ok {
				lost = append(lost, target)
			} else if variable := p.Info.Defs[id]; variable != nil {
				p.sources[variable] = p.variablesIn(s.Rhs)
			}
			t, target = invalid, &ast.Ident{NamePos: target.Pos(), Name: "_"}
		}
		patched.Lhs, want = append(patched.Lhs, target), append(want, t)
	}
	patched.Rhs = p.values(want, s.Rhs)
	if len(lost) == 0 {
		return patched
	}
	// What the lost targets are part of may have been changed, to any of the values.
	return &ast.BlockStmt{List: []ast.Stmt{patched, p.unknownStatement(s.TokPos, slices.Concat(lost, p.variablesIn(s.Rhs))...)}}
}

func (p *Patcher) declaration(s *ast.DeclStmt) ast.Stmt {
	decl := *s.Decl.(*ast.GenDecl)
	if decl.Tok != token.VAR {
		return s
	}
	decl.Specs = slices.Clone(decl.Specs)
	for i, spec := range decl.Specs {
		if spec := *spec.(*ast.ValueSpec); len(spec.Values) > 0 {
			var want []types.Type
			for _, name := range spec.Names {
				want = append(want, p.Info.TypeOf(name))
			}
			spec.Values = p.values(want, spec.Values)
			decl.Specs[i] = &spec
		}
	}
	return &ast.DeclStmt{Decl: &decl}
}

func (p *Patcher) returning(s *ast.ReturnStmt) ast.Stmt {
	if len(s.Results) == 0 {
		return s
	}
	var want []types.Type
	for result := range p.results.Variables() {
		want = append(want, result.Type())
	}
	return &ast.ReturnStmt{Return: s.Return, Results: p.values(want, s.Results)}
}

func (p *Patcher) ranging(s *ast.RangeStmt) ast.Stmt {
	patched := *s
	patched.Body = p.block(s.Body)
	var ok bool
	patched.X, ok = p.expression(s.X)
	if ok {
		return &patched
	}
	if t := p.Info.TypeOf(s.X); t != nil && hasType(t) {
		patched.X = p.unknownValue(t, s.X.Pos(), s.X)
		return &patched
	}
	return &ast.ForStmt{For: s.For, Cond: p.unknownValue(types.Typ[types.Bool], s.X.Pos(), s.X), Body: patched.Body}
}

func (p *Patcher) switching(s *ast.SwitchStmt) ast.Stmt {
	patched := &ast.SwitchStmt{Switch: s.Switch, Init: p.statement(s.Init), Body: p.block(s.Body)}
	want := types.Type(types.Typ[types.Bool])
	if s.Tag != nil && IsWhole(p.Info, s.Tag) {
		patched.Tag, want = s.Tag, p.Info.TypeOf(s.Tag)
	}
	for _, stmt := range patched.Body.List {
		clause := stmt.(*ast.CaseClause)
		clause.List = slices.Clone(clause.List)
		for i, expr := range clause.List {
			if patched.Tag != s.Tag {
				clause.List[i] = p.unknownValue(want, expr.Pos(), s.Tag, expr)
			} else {
				clause.List[i] = p.as(want, expr)
			}
		}
	}
	return patched
}
