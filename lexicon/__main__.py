from lexicon._cli import main

main()
