#!/bin/sh
# A scripted agent, and no model. For each prompt it makes fixed guesses of the kind that models make, until one works.
read -r prompt
case $prompt in
  Close*)
    tracker issue update ENG-101 --state Done ||
      tracker issue update ENG-101 --state completed ;;
  Make*)
    tracker issue update ENG-102 --priority urgent ||
      tracker issue update ENG-102 --priority 1 ;;
  Which*)
    tracker issue list --status started ||
      tracker issue list --state started ;;
  Hand*)
    tracker issue update ENG-106 --who dee ||
      tracker issue update ENG-106 --assignee dee ;;
  Tag*)
    tracker issue view ENG-104
    tracker issue update ENG-104 --labels ui ;;
esac
# Like a model, it ends calmly whether or not it did the task.
exit 0
