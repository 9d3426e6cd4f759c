PLUGIN = plugin-id.py

# There is nothing to build.
test:
	python3 -B -m unittest test_engine
