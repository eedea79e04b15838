package errors

type Aggregate interface {
	error
	Errors() []error
}

func NewAggregate([]error) Aggregate { return nil }
