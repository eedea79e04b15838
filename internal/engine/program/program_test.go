package program

import (
	"slices"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

func calling(id, callee string, effects ir.Effects) *ir.Func {
	instr := ir.Instr{Op: ir.Call, Callee: &ir.Callee{Func: callee}}
	return &ir.Func{ID: id, Package: PackageOf(id), File: "file.go", Effects: effects, Blocks: []ir.Block{{Instrs: []ir.Instr{instr}}}}
}

func TestEffectsSpreadToCallers(t *testing.T) {
	p := New([]*ir.Package{{Funcs: []*ir.Func{calling("a.top", "a.ping", 0), calling("a.ping", "b.pong", ir.Reads), calling("b.pong", "a.ping", ir.Writes)}}}, nil, nil)
	if top, pong := p.Own("a.top"), p.Own("b.pong"); top.Does != ir.Reads|ir.Writes || top.Called || !pong.Called || pong.CalledNearby {
		t.Errorf("got %+v and %+v", top, pong)
	}
}

func TestImplementersNeedTheSignatureAndTheBinary(t *testing.T) {
	with := func(name string, types uint64) ir.Type {
		return ir.Type{Name: name, Methods: []ir.Method{{Signature: ir.Signature{Key: "Save(_)_", Types: types}}}}
	}
	p := New(
		[]*ir.Package{{Types: []ir.Type{with("store.Disk", 1), with("store.Other", 2), with("store.Generic", 0), with("tool.Fake", 1)}}},
		map[string][]string{"operator": {"controller", "store"}, "tool": {"store"}}, nil,
	)
	if got := p.Implementers([]ir.Signature{{Key: "Save(_)_", Types: 1}}, "controller"); !slices.Equal(got, []string{"store.Disk", "store.Generic"}) {
		t.Errorf("got %v", got)
	}
}

func TestADependencyIsOpenedOnce(t *testing.T) {
	var opened []string
	p := New(nil, nil, func(path string) *ir.Package {
		opened = append(opened, path)
		return &ir.Package{Funcs: []*ir.Func{calling("(*gopkg.in/lib.v1.T).Wrap", "", 0)}}
	})
	found, missing := p.Find("(*gopkg.in/lib.v1.T).Wrap"), p.Find("gopkg.in/lib.v1.Absent[int]")
	if found == nil || !found.InDependency || missing != nil || !slices.Equal(opened, []string{"gopkg.in/lib.v1"}) {
		t.Errorf("got %v and %v, having opened %v", found, missing, opened)
	}
}
