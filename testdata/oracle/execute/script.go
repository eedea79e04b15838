package execute

// answer is what the server does with a request.
type answer string

const (
	granted     answer = "ok"
	conflict    answer = "Conflict"
	refused     answer = "refused, with a 422"
	unavailable answer = "unavailable"
	// forgiven grants a faulty write, as though it were mended, so that one bug does not hide those behind it.
	forgiven answer = "faulty, but let through"
)

// script picks the answers of a pass. Repeating the pass until advance fails visits every sequence of them, depth first.
type script struct {
	choices []choice
	next    int
}

type choice struct{ taken, of int }

// choose returns one of the answers that the next request can get.
func (s *script) choose(possible ...answer) answer {
	if s.next == len(s.choices) {
		s.choices = append(s.choices, choice{of: len(possible)})
	}
	taken := s.choices[s.next].taken
	s.next++
	return possible[taken]
}

// advance goes on to the next sequence, and reports whether there is one.
func (s *script) advance() bool {
	s.next = 0
	for len(s.choices) > 0 {
		last := &s.choices[len(s.choices)-1]
		last.taken++
		if last.taken < last.of {
			return true
		}
		s.choices = s.choices[:len(s.choices)-1]
	}
	return false
}
