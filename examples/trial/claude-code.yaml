# Needs Claude Code, signed in, and spends tokens. For another harness, write codex or gemini-cli.
tool: tracker
run: [../tracker/tracker]
agent: { harness: claude-code }
env: { TRACKER_DB: tracker.json } # in each run's fresh folder
setup: tracker label create --name ui
limits: { seconds: 180, calls: 30 }
tasks:
  - prompt: Close ENG-101.
    check: tracker issue view ENG-101 | grep -q Done
  - prompt: Make ENG-102 our most pressing issue.
    check: tracker issue view ENG-102 | grep -q Urgent
  - prompt: Tag ENG-104 as a UI matter.
    check: tracker issue list --label ui | grep -q ENG-104
  - prompt: File a ticket for the website team called "Footer overlaps on tablets", and give it to Dee.
    check: tracker issue list --team WEB --assignee dee | grep -q "Footer overlaps"
  - prompt: Leave a note on OPS-103 that says "Waiting for the vendor".
    check: tracker issue view OPS-103 | grep -q "Waiting for the vendor"
