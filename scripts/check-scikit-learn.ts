import { setUpPython } from './python.ts';
import { run } from './shell.ts';

run(setUpPython(), ['tests/extra/scikit_learn.py']);
