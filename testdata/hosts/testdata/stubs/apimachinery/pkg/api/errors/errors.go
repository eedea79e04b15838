package errors

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type StatusError struct{}

func (*StatusError) Error() string { return "" }

func NewConflict(schema.GroupResource, string, error) *StatusError { return &StatusError{} }
func NewApplyConflict([]metav1.StatusCause, string) *StatusError   { return &StatusError{} }

func IsConflict(error) bool                       { return false }
func IsNotFound(error) bool                       { return false }
func HasStatusCause(error, metav1.CauseType) bool { return false }
