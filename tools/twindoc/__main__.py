from twindoc.commands import console

console()
