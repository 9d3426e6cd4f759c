PLUGIN = plugin-id.py
# The whole folder is installed, so the script may have modules and data.
INSTALLED = .

# There is nothing to build.
test:
	python3 -B -m unittest test_engine
