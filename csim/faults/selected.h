/* Comes first in each file of the model's faulty copy. */
#ifndef CT_FAULTS_SELECTED_H
#define CT_FAULTS_SELECTED_H

/* The model's functions have no room for it, so each call into the copy first sets this. */
extern _Thread_local unsigned ct_selected_fault;

#endif
