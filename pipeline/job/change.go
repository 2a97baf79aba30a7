package job

// MaxChangeBytes bounds the content of a change. GitHub's API takes no larger blob.
const MaxChangeBytes = 40 << 20

// Change is the difference between two git trees, with all that is needed to rebuild the second.
type Change struct {
	Parents []Commit `json:"parents"`
	From    Hash     `json:"from"`
	Tree    Hash     `json:"tree"`
	// Entries are left out of a change that holds a secret or is too large.
	Entries []Entry `json:"entries"`
}

// Entry is one path's state after a change. A rename is a deletion and an addition.
type Entry struct {
	Path    string `json:"path"`
	Mode    Mode   `json:"mode"`
	Blob    Hash   `json:"blob,omitempty"`
	Content []byte `json:"content,omitempty"`
}

// Mode is git's mode for a path.
type Mode string

// The modes that a change can hold.
const (
	Deleted    Mode = "000000"
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Symlink    Mode = "120000"
	Submodule  Mode = "160000"
)

// HasBlob reports whether a path of this mode has content.
func (m Mode) HasBlob() bool {
	return m == Regular || m == Executable || m == Symlink
}

// BranchFolder holds the branches of verified changes.
const BranchFolder = "nextact"

// BranchName puts a name in BranchFolder, or beside it if a branch has the folder's name: git cannot have both.
func BranchName(name string, folderTaken bool) string {
	if folderTaken {
		return BranchFolder + "-" + name
	}
	return BranchFolder + "/" + name
}
