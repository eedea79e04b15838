package value

// Heap is a persistent map from objects to their content, so that a branch
// copies nothing and a merge visits only what differs.
type Heap struct {
	object  *Object
	content *Value
	next    [heapFanout]*Heap
}

const heapFanout = 4

// Get returns the content of an object.
func (h *Heap) Get(o *Object) *Value {
	for id := o.ID; h != nil; id /= heapFanout {
		if id == 0 {
			if h.object != nil {
				return h.content
			}
			break
		}
		h = h.next[id%heapFanout]
	}
	return o.Initial
}

// Set returns the heap in which an object has other content.
func (h *Heap) Set(o *Object, content *Value) *Heap { return h.setAt(o.ID, o, content) }

func (h *Heap) setAt(id int, o *Object, content *Value) *Heap {
	c := new(Heap)
	if h != nil {
		*c = *h
	}
	if id == 0 {
		c.object, c.content = o, content
	} else {
		c.next[id%heapFanout] = c.next[id%heapFanout].setAt(id/heapFanout, o, content)
	}
	return c
}
