drink = Trinken
