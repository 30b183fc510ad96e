# Runs with no model and no key: the agent is a script, so its figures show the loop and say nothing of real agents.
tool: tracker
run: [../tracker/tracker]
agent: { command: [./agent.sh] }
env: { TRACKER_DB: tracker.json } # in each run's fresh folder
setup: tracker label create --name ui
tasks:
  - prompt: Close ENG-101.
    check: tracker issue view ENG-101 | grep -q Done
  - prompt: Make ENG-102 our most pressing issue.
    check: tracker issue view ENG-102 | grep -q Urgent
  - prompt: Which issues are being worked on?
  - prompt: Hand ENG-106 to Dee.
    check: tracker issue view ENG-106 | grep -q dee
  - prompt: Tag ENG-104 as a UI matter.
    check: tracker issue list --label ui | grep -q ENG-104
