package ir

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"sync"
)

// Package holds the summaries of one package.
type Package struct {
	Path  string
	Funcs []*Func
	Types []Type
	// Unstructured holds the types that embed Unstructured, or its list, and that the package puts in an interface.
	Unstructured []string
}

// Type is a named type that can stand behind an interface.
type Type struct {
	Name    string
	Methods []Method
}

// Signature identifies a method across packages.
type Signature struct {
	// Key is its name, with the number of its parameters and results.
	Key string
	// Types is a digest of their types, or 0 if one has a type parameter and so fits any.
	Types uint64
}

// ReconcileKey is the key of a reconciler's method.
const ReconcileKey = "Reconcile(__)__"

// Fits reports whether a method can be the one that an interface requires.
func (s Signature) Fits(required Signature) bool {
	return s.Key == required.Key && (s.Types == required.Types || s.Types == 0 || required.Types == 0)
}

// Method is an entry of a type's method set.
type Method struct {
	Signature
	// Func is "" if the method comes from an embedded interface.
	Func string
	// Via holds the embedded fields that lead to the receiver.
	Via []Embedded
	// ByValue is set if the receiver is not a pointer.
	ByValue bool
}

// Embedded is one embedded field.
type Embedded struct {
	Step   string
	Refers bool
}

// Unit is a Package as it travels in facts. A package passes on the units of
// its imports, so each is encoded once and decoded only where it is used.
type Unit struct {
	Path string
	Body *Body
}

// Body holds a Package, its encoding, or both.
type Body struct {
	mu      sync.Mutex
	pkg     *Package
	encoded []byte
}

// NewUnit wraps a package's summaries.
func NewUnit(pkg *Package) Unit { return Unit{Path: pkg.Path, Body: &Body{pkg: pkg}} }

// Open returns the summaries.
func (u Unit) Open() (*Package, error) {
	b := u.Body
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.pkg == nil {
		pkg := new(Package)
		if err := gob.NewDecoder(bytes.NewReader(b.encoded)).Decode(pkg); err != nil {
			return nil, fmt.Errorf("decoding the summaries of %s: %w", u.Path, err)
		}
		b.pkg = pkg
	}
	return b.pkg, nil
}

// GobEncode implements gob.GobEncoder.
func (b *Body) GobEncode() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.encoded == nil {
		var out bytes.Buffer
		if err := gob.NewEncoder(&out).Encode(b.pkg); err != nil {
			return nil, err
		}
		b.encoded = out.Bytes()
	}
	return b.encoded, nil
}

// GobDecode implements gob.GobDecoder.
func (b *Body) GobDecode(data []byte) error {
	b.encoded = bytes.Clone(data)
	return nil
}
