package process

import "golang.org/x/sys/unix"

// allProcesses lists the machine's processes, as far as it can.
func allProcesses() []int {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	var pids []int
	for _, process := range processes {
		pids = append(pids, int(process.Proc.P_pid))
	}
	return pids
}
