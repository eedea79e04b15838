// Package reconcileutil retries conflicting writes without losing anyone's
// change, and sets labels and annotations without stripping other people's.
//
// It was written here by reconcilelint, whose fixes call it. It is yours to read
// and edit, and is never overwritten.
package reconcileutil
