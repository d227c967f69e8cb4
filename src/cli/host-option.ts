import { Option } from 'commander';
import { HOST_NAMES } from '../memory/records.ts';

export function hostOption(description: string): Option {
  return new Option('--host <name>', description).choices(HOST_NAMES);
}
