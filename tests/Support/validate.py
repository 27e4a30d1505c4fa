"""validate.py SCHEMA DOCUMENT: prints each violation, and fails on any."""
import json
import sys

import jsonschema

schema, document = (json.load(open(path, encoding="utf-8")) for path in sys.argv[1:])
validator = jsonschema.validators.validator_for(schema)
validator.check_schema(schema)
errors = validator(schema, format_checker=jsonschema.FormatChecker()).iter_errors(document)
sys.exit("\n".join(f"{error.json_path}: {error.message[:200]}" for error in errors) or None)
