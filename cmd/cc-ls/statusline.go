package main

type statuslineCommand struct{}
