// The page as the static site.
import { startPage } from '../page.js';
import { transport } from './transport.js';
import { workOffline } from './updates.js';

startPage(transport, []);
void workOffline();
