experts:
  - database_expert
  - backend_expert
  - security_expert
  - infrastructure_expert
  - performance_expert
  - software_architect
  - frontend_expert
  - cloud_engineer
  - ml_expert
  - data_expert
sets:
  default: [backend, database, infrastructure]
  essentials: [backend, frontend]
  architecture: [architect, database, cloud]
  security_focused: [security, backend, infrastructure]
  performance: [performance, backend, database]
  full_stack: [backend, frontend, database, infrastructure]
  data_platform: [data, database, infrastructure]
  ai_system: [ml, backend, data, infrastructure]
