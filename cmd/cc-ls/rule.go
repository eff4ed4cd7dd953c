package main

type ruleCommand struct{}
