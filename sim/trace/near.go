package trace

// DetailNear returns the detail of a step that lies in the same window as another whose
// frame is at hand, or among its own task's first calls. It never replays.
func (t *Trace) DetailNear(step, near int) (Detail, bool) {
	id := t.windowOf(near)
	if from, to := id.bounds(); step < id.task.First+from || step >= id.task.First+to {
		id = t.windowOf(step)
		if id.number > 0 {
			return Detail{}, false
		}
	}
	w := t.windows.get(id)
	from, _ := id.bounds()
	if index := step - id.task.First - from; w != nil && index < len(w.details) {
		return w.details[index], true
	}
	return Detail{}, false
}
