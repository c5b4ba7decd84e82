// The bindings of the module that reads files. Only a worker instantiates it.
export * from '../../../build/import/import.js';
