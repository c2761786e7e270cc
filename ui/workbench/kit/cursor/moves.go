package cursor

// NextTask returns the first step of the next task that makes calls, or else the last step.
func (p *Position) NextTask() int { return min(p.Task.Last()+1, p.Trace.Len()) }

// PreviousTask returns the first step of this task, or from there, of the one before.
func (p *Position) PreviousTask() int { return p.Trace.TaskAt(max(p.Number-1, 1)).First }

// NextKey returns the first step that is for another key than this one. Among calls that have
// no key it goes by input row, and it stops at the start of each task.
func (p *Position) NextKey() int {
	step := p.Number + 1
	for step < p.Trace.Len() && !p.startsKey(step) {
		step++
	}
	return min(step, p.Trace.Len())
}

// PreviousKey is the reverse of NextKey.
func (p *Position) PreviousKey() int {
	step := p.Number - 1
	for step > 1 && !p.startsKey(step) {
		step--
	}
	return max(step, 1)
}

func (p *Position) startsKey(step int) bool {
	task := p.Task
	if step < task.First || step > task.Last() {
		task = p.Trace.TaskAt(step)
	}
	i := step - task.First
	if i == 0 {
		return true
	}
	before, now := task.Record(i-1), task.Record(i)
	if before.Key < 0 && now.Key < 0 {
		return before.Row != now.Row
	}
	if now.Key < 0 || now.Key == before.Key {
		return false
	}
	return before.Key < 0 || !equalKeys(task.Keys[before.Key], task.Keys[now.Key])
}
