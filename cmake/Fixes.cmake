# The phrases by which fixes are mined from threads.
