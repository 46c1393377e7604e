# From the presets' compile commands, one database for clang-tidy. It has each of $files, with the
# flags of the first preset that builds it, and a batch for each folder's files with equal flags.

def flags: sub(" -o [^ ]+ -c .*"; "") | gsub(" -fno-tree-[a-z-]*| -O[0-3]"; "");

($files | split("\n") | map({key: "\($root)/\(.)", value: true}) | from_entries) as $wanted
# $unity has a line for each source that CMake compiles in a batch of its own making.
| ([$unity | split("\n")[] | capture("^(?<batch>.*):#include \"(?<file>.*)\"$")]
   | group_by(.batch) | map({key: .[0].batch, value: map(.file)}) | from_entries) as $members
# nvcc's and hipcc's commands are left out.
| [inputs[] | .file = ($members[.file] // [.file])[]
   | select($wanted[.file] and (.command | test(" -x (cu|hip) ") | not))]
| unique_by(.file)
| map({directory, file, flags: (.command | flags)})
# A batch can hold only one main().
| . + (group_by([.flags, (.file | if test("(_main\\.cpp|\\.c)$") then . else ltrimstr($root) | split("/")[1] end)])
       | sort_by(-length) | to_entries
       | map(.value[0] + {file: "\($root)/build/lint/batch-\(.key).\(.value[0].file | split(".")[-1])", members: [.value[].file]}))
| map({directory, file, command: "\(.flags) -c \(.file | @sh)", members})
