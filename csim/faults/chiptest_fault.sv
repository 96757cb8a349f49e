// Which fault is switched on, in a copy of the RTL that holds many: +fault=N, or 0 for none.
function automatic int fault_from_arguments();
  int number;
  return $value$plusargs("fault=%d", number) ? number : 0;
endfunction

int selected_fault = fault_from_arguments();
