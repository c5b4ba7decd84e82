// The public API. Whatever is exported here keeps working in every later release.
export type {
  DataSummary,
  MixtureEstimate,
  ModelParameters,
  Progress,
  Quantity,
  Reading,
  Settings,
  SettingsInput,
} from '#engine';
export type { Health } from '../engine/health.ts';
export { createTrainer } from './trainer.ts';
export type { Trainer, TrainerOptions, TrainOptions } from './trainer.ts';
export type { AnnealingSummary, Doubt, Evaluation, Figure, Likelihood, Likelihoods, Warning } from '#engine';
export { evaluate } from './evaluate.ts';
export type { EvaluateOptions } from './evaluate.ts';
export { readData } from './data.ts';
export type { DataFile, DataInput, OwnData, ReadDataOptions } from './data.ts';
export { features, reconstruct, sample, score } from './outputs.ts';
export type { RowScores, RowsOptions, SampleOptions, Table } from './outputs.ts';
