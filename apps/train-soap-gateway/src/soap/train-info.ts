import xsd from '@trimodal/schemas/train-info.xsd';
import { readContract } from '@trimodal/soap';

export const TRAIN_INFO = readContract('TrainInfo', xsd);

export const SERVICE_PATH = '/soap/TrainInfoService';
