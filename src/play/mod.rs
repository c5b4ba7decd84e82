//! Things to do with a trained model.
