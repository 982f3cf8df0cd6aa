"""What a race does to the cars: damage, wear, debris and wrecks."""
