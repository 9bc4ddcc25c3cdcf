drink = Drink
