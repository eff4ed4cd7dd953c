package main

type historyCommand struct{}
