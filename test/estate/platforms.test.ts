import { describe, expect, test } from 'vitest';
import {
  affinity,
  aks,
  aksPool,
  answers,
  CONTAINER,
  CRITICAL_ONLY,
  eks,
  eksGroup,
  expression,
  gke,
  gkePool,
  machinePool,
  matrix,
  pod,
  rancher,
  reasons,
  resource,
  selecting,
  TAINTED_EKS,
  taint,
  toleration,
  variable,
} from './support';

const GPU_POD = pod().replace(
  CONTAINER,
  CONTAINER.replace('}', 'resources {\nlimits = { "nvidia.com/gpu" = 1 }\n}\n}'),
);

describe('AKS', () => {
  const SPOT = 'kubernetes.azure.com/scalesetpriority';

  test.each([
    ['agentpool', 'user', '', 'yes: system no, user yes'],
    ['kubernetes.azure.com/agentpool', 'system', '', 'yes: system yes, user no'],
    ['kubernetes.azure.com/mode', 'user', '', 'yes: system no, user yes'],
    ['kubernetes.azure.com/mode', 'system', 'mode = "System"', 'yes: system yes, user yes'],
    ['kubernetes.io/os', 'windows', 'os_type = "Windows"', 'yes: system no, user yes'],
    ['kubernetes.io/os', 'windows', '', 'no: system no, user no'],
    ['kubernetes.io/arch', 'arm64', 'vm_size = "Standard_D4pds_v5"', 'yes: system no, user yes'],
    ['kubernetes.io/arch', 'arm64', 'vm_size = "Standard_NP10s"', 'no: system no, user no'],
    ['kubernetes.io/arch', 'arm64', 'vm_size = "Standard_ND128isr_NDR_GB200_v6"', 'maybe: system no, user maybe'],
    ['node.kubernetes.io/instance-type', 'Standard_E8s_v5', 'vm_size = "Standard_E8s_v5"', 'yes: system no, user yes'],
    [
      'node.kubernetes.io/instance-type',
      'Standard_E8s_v5',
      'vm_size = "standard_e8s_v5"',
      'maybe: system no, user maybe',
    ],
    ['team', 'ml', 'node_labels = { team = "ml" }', 'yes: system no, user yes'],
    ['team', 'ML', 'node_labels = { team = "ml" }', 'no: system no, user no'],
    ['team', 'ml', 'tags = { team = "ml" }', 'no: system no, user no'],
    [SPOT, 'spot', '', 'no: system no, user no'],
    [SPOT, 'spot', 'priority = "spot"', 'maybe: system no, user maybe'],
  ])('a selector %s=%s, with a pool that has %j', (key, value, pool, expected) => {
    expect(answers(selecting(key, value) + aks() + aksPool('user', pool))).toBe(expected);
  });

  test.each([
    ['node_taints = ["a=b:NoSchedule"]', 'no'],
    ['node_taints = ["a:NoExecute"]', 'no'],
    ['node_taints = ["a=b:PreferNoSchedule"]', 'yes'],
    ['node_taints = ["a=b:NO_SCHEDULE"]', 'maybe'],
    ['priority = "Spot"', 'no'],
    ['mode = "System"', 'yes'],
    ['node_count = 0', 'maybe'],
    ['node_count = 0\nmin_count = 0\nmax_count = 3', 'yes'],
  ])('a plain pod, with a pool that has %j', (pool, expected) => {
    expect(answers(pod() + aks(CRITICAL_ONLY) + aksPool('user', pool))).toBe(
      `${expected}: system no, user ${expected}`,
    );
  });

  test('the Spot taint is there once, declared or not', () => {
    const pools =
      aksPool('a', 'priority = "Spot"') + aksPool('b', `priority = "Spot"\nnode_taints = ["${SPOT}=spot:NoSchedule"]`);
    const spot = [`${SPOT}=spot:NoSchedule`];
    expect(matrix(aks() + pools).clusters[0]!.pools.map(({ taints }) => taints)).toEqual([[], spot, spot]);
  });

  test('taints on the default pool, which the provider refuses, prove nothing', () => {
    expect(answers(pod() + aks('node_taints = ["a=b:NoSchedule"]'))).toBe('maybe: system maybe');
  });

  test('for_each gives a pool for each element, and count = 0 gives none', () => {
    const each = aksPool('x', 'for_each = toset(["a", "b"])\nnode_labels = { team = each.key }').replace(
      'name = "x"',
      'name = each.key',
    );
    expect(answers(selecting('team', 'b') + aks() + each + aksPool('off', 'count = 0'))).toBe(
      'yes: system no, a no, b yes',
    );
  });
});

describe('EKS', () => {
  const template = (body: string) =>
    eksGroup('a', `${taint()}launch_template {\nid = aws_launch_template.a.id\n}`) +
    resource('aws_launch_template', 'a', body);

  test.each([
    ['eks.amazonaws.com/nodegroup', 'a', '', 'yes'],
    ['eks.amazonaws.com/nodegroup', 'b', '', 'no'],
    ['eks.amazonaws.com/capacityType', 'ON_DEMAND', '', 'yes'],
    ['eks.amazonaws.com/capacityType', 'spot', 'capacity_type = "SPOT"', 'no'],
    ['eks.amazonaws.com/compute-type', 'fargate', '', 'no'],
    ['kubernetes.io/arch', 'arm64', 'ami_type = "AL2023_ARM_64_STANDARD"', 'yes'],
    ['kubernetes.io/arch', 'arm64', '', 'no'],
    ['kubernetes.io/arch', 'arm64', 'instance_types = ["m7g.large"]', 'maybe'],
    ['kubernetes.io/arch', 'arm64', 'ami_type = "CUSTOM"', 'maybe'],
    ['kubernetes.io/os', 'linux', 'ami_type = "WINDOWS_CORE_2022_x86_64"', 'no'],
    ['node.kubernetes.io/instance-type', 'm5.large', 'instance_types = ["m5.large"]', 'yes'],
    ['node.kubernetes.io/instance-type', 'm5.large', 'instance_types = ["m5.large", "m6i.large"]', 'maybe'],
    ['node.kubernetes.io/instance-type', 'c5.large', 'instance_types = ["m5.large", "m6i.large"]', 'no'],
    ['team', 'ml', 'labels = { team = "ml" }', 'yes'],
    ['team', 'ml', 'tags = { team = "ml" }', 'no'],
  ])('a selector %s=%s, with a group that has %j', (key, value, group, expected) => {
    expect(answers(selecting(key, value) + eks() + eksGroup('a', group))).toBe(`${expected}: a ${expected}`);
  });

  test('an affinity that keeps off Fargate fits a node group', () => {
    const spec = affinity(expression('eks.amazonaws.com/compute-type', 'NotIn', 'fargate', 'auto'));
    expect(answers(pod(spec) + eks() + eksGroup('a'))).toBe('yes: a yes');
  });

  test.each([
    ['a', 'no'],
    ['b-2026', 'no'],
    ['a-2026', 'maybe'],
  ])('a name prefix is never the whole name: %s', (value, expected) => {
    const group = eksGroup('a').replace('node_group_name = "a"', 'node_group_name_prefix = "a-"');
    expect(answers(selecting('eks.amazonaws.com/nodegroup', value) + eks() + group)).toBe(`${expected}: a ${expected}`);
  });

  test('a taint without a value is covered by its key alone, and one with a value is not', () => {
    const bare = eksGroup('bare', 'taint {\nkey = "dedicated"\neffect = "NO_EXECUTE"\n}');
    expect(answers(pod(toleration('key = "dedicated"')) + TAINTED_EKS + bare)).toBe('yes: db no, bare yes');
  });

  test('dynamic taints', () => {
    const taints = `dynamic "taint" {\nfor_each = { a = "NO_SCHEDULE", b = "NO_EXECUTE" }\ncontent {\nkey = taint.key\neffect = taint.value\n}\n}`;
    expect(reasons(pod() + eks() + eksGroup('a', taints))).toBe(
      'taints a:NoSchedule and b:NoExecute are not tolerated',
    );
  });

  test('a launch template counts unless it has user data, or is not declared here', () => {
    expect(answers(pod() + eks() + template('name = "a"'))).toBe('no: a no');
    expect(answers(pod() + eks() + template('user_data = base64encode("--node-labels=a=b")'))).toBe('maybe: a maybe');
    expect(answers(pod() + eks() + eksGroup('a', `${taint()}launch_template {\nid = "lt-1"\n}`))).toBe(
      'maybe: a maybe',
    );
  });

  describe('Fargate', () => {
    const profile = (selector: string) =>
      resource(
        'aws_eks_fargate_profile',
        'f',
        'cluster_name = aws_eks_cluster.main.name',
        `selector {\n${selector}\n}`,
      );
    const labelled = pod().replace('name = "app"', 'namespace = "shop-1"\nlabels = { tier = "web" }');

    test.each([
      ['namespace = "shop-1"', 'yes: db no, f yes'],
      ['namespace = "s*-?"', 'yes: db no, f yes'],
      ['namespace = "shop"', 'no: db no, f no'],
      ['namespace = "*"\nlabels = { tier = "w*" }', 'yes: db no, f yes'],
      ['namespace = "*"\nlabels = { tier = "db" }', 'no: db no, f no'],
      ['namespace = "*"\nlabels = { job-name = "x" }', 'maybe: db no, f maybe'],
      ['namespace = var.x', 'maybe: db no, f maybe'],
    ])('a profile with %j', (selector, expected) => {
      expect(answers(labelled + TAINTED_EKS + profile(selector) + variable('x'))).toBe(expected);
    });

    test('a pod that a profile takes does not run on a group', () => {
      expect(answers(pod() + eks() + eksGroup('a') + profile('namespace = "default"'))).toBe('yes: a no, f yes');
    });

    test('it runs no DaemonSet', () => {
      const daemons = resource('kubernetes_daemon_set_v1', 'd', `spec {\ntemplate {\nspec {\n${CONTAINER}}\n}\n}`);
      expect(answers(daemons + eks() + eksGroup('a') + profile('namespace = "*"'))).toBe('yes: a yes, f no');
    });
  });
});

describe('GKE', () => {
  const GPU = 'guest_accelerator {\ntype = "nvidia-l4"\ncount = 1\n}';
  const ARM = 'machine_type = "t2a-standard-4"';

  test.each([
    ['cloud.google.com/gke-nodepool', 'a', '', 'yes'],
    ['cloud.google.com/gke-nodepool', 'default-pool', '', 'no'],
    ['cloud.google.com/gke-spot', 'true', 'spot = true', 'yes'],
    ['cloud.google.com/gke-spot', 'true', 'preemptible = true', 'no'],
    ['cloud.google.com/gke-preemptible', 'true', 'preemptible = true', 'yes'],
    ['cloud.google.com/gke-preemptible', 'true', '', 'no'],
    ['cloud.google.com/gke-accelerator', 'nvidia-t4', GPU, 'no'],
    ['cloud.google.com/gke-accelerator', 'nvidia-l4', 'machine_type = "g2-standard-4"', 'maybe'],
    ['cloud.google.com/compute-class', 'Balanced', ARM, 'maybe'],
    ['kubernetes.io/arch', 'arm64', ARM, 'yes'],
    ['kubernetes.io/arch', 'arm64', 'machine_type = "n2d-standard-4"', 'no'],
    ['cloud.google.com/gke-nodepool', 'a', ARM, 'no'],
    ['cloud.google.com/gke-nodepool', 'a', `${ARM}\ntaint_config {\narchitecture_taint_behavior = "NONE"\n}`, 'maybe'],
    ['kubernetes.io/os', 'windows', 'image_type = "WINDOWS_LTSC_CONTAINERD"', 'maybe'],
    ['cloud.google.com/gke-nodepool', 'a', 'image_type = "WINDOWS_LTSC_CONTAINERD"', 'no'],
    ['cloud.google.com/gke-nodepool', 'a', 'sandbox_config {\ntype = "GVISOR"\n}', 'no'],
    ['team', 'ml', 'labels = { team = "ml" }', 'yes'],
    ['team', 'ml', 'resource_labels = { team = "ml" }', 'no'],
    ['team', 'ml', 'metadata = { team = "ml" }', 'no'],
  ])('a selector %s=%s, with a pool that has %j', (key, value, config, expected) => {
    expect(answers(selecting(key, value) + gke() + gkePool('a', config))).toBe(`${expected}: a ${expected}`);
  });

  test.each([
    ['', 'yes: default-pool yes, a no'],
    [`node_config {\n${taint()}}`, 'no: default-pool no, a no'],
    ['remove_default_node_pool = true', 'no: a no'],
    ['remove_default_node_pool = var.x', 'maybe: default-pool maybe, a no'],
    [`node_pool {\nname = "inline"\nnode_config {\n${taint()}}\n}`, 'no: inline no, a no'],
    ['node_pool {\nname = "inline"\n}', 'yes: inline yes, a no'],
  ])("the cluster's own pools, with %j", (cluster, expected) => {
    expect(answers(pod() + gke(cluster) + gkePool('a', taint()) + variable('x'))).toBe(expected);
  });

  test('the GPU taint is certain only when a pool without GPUs comes first', () => {
    const onGpu = selecting('cloud.google.com/gke-nodepool', 'gpu');
    const after = 'cluster = google_container_cluster.main.id\ndepends_on = [google_container_node_pool.cpu]';
    expect(answers(onGpu + gke('') + gkePool('gpu', GPU))).toBe('no: default-pool no, gpu no');
    expect(answers(onGpu + gke() + gkePool('cpu') + gkePool('gpu', GPU, after))).toBe('no: cpu no, gpu no');
    expect(answers(onGpu + gke() + gkePool('cpu') + gkePool('gpu', GPU))).toBe('maybe: cpu no, gpu maybe');
  });

  test('a pod that asks for a GPU tolerates the GPU taint, and may not find one elsewhere', () => {
    expect(answers(GPU_POD + gke('') + gkePool('gpu', GPU))).toBe('yes: default-pool maybe, gpu yes');
  });

  test('an affinity for arm64 brings the toleration too', () => {
    expect(answers(pod(affinity(expression('kubernetes.io/arch', 'In', 'arm64'))) + gke() + gkePool('a', ARM))).toBe(
      'yes: a yes',
    );
  });
});

describe('Rancher', () => {
  const taintsOf = (roles: string, version?: string) =>
    matrix(rancher(machinePool('a', roles), '', version)).clusters[0]!.pools[0]!.taints.map((each) =>
      each.replace(/.*\//, ''),
    );

  test('a pool without the worker role is tainted for its roles', () => {
    expect(taintsOf('control_plane etcd worker')).toEqual([]);
    expect(taintsOf('control_plane etcd')).toEqual(['control-plane:NoSchedule', 'etcd:NoExecute']);
    expect(taintsOf('control_plane etcd', 'v1.33.5+k3s1')).toEqual(['control-plane:NoSchedule']);
    expect(taintsOf('etcd', 'v1.33.5+k3s1')).toEqual(['etcd:NoExecute']);
  });

  test.each([
    ['node-role.kubernetes.io/worker', 'true', '', 'yes'],
    ['node-role.kubernetes.io/etcd', 'true', '', 'no'],
    ['team', 'ml', 'machine_labels = { team = "ml" }', 'yes'],
    ['team', 'ml', 'labels = { team = "ml" }', 'no'],
    ['kubernetes.io/os', 'linux', taint('a', 'b', '', 'taints'), 'no'],
    ['kubernetes.io/os', 'linux', taint('a', 'b', 'PreferNoSchedule', 'taints'), 'yes'],
  ])('a selector %s=%s, with a pool that has %j', (key, value, pool, expected) => {
    expect(answers(selecting(key, value) + rancher(machinePool('a', 'worker', pool)))).toBe(
      `${expected}: a ${expected}`,
    );
  });

  test('a GPU request is not known to bring a toleration', () => {
    const pool = machinePool('a', 'worker', taint('nvidia.com/gpu', 'true', '', 'taints'));
    expect(answers(GPU_POD + rancher(pool))).toBe('maybe: a maybe');
  });

  test.each([
    [
      'AKS',
      'aks_config_v2 {\nnode_pools {\nname = "a"\ntaints = ["k=v:NoSchedule"]\nlabels = { x = "y" }\n}\n}',
      ['k=v:NoSchedule'],
    ],
    ['EKS', 'eks_config_v2 {\nnode_groups {\nname = "a"\nlabels = { x = "y" }\n}\n}', []],
    [
      'GKE',
      `gke_config_v2 {\nnode_pools {\nname = "a"\nconfig {\nlabels = { x = "y" }\n${taint('k', 'v', 'NO_EXECUTE', 'taints')}}\n}\n}`,
      ['k=v:NoExecute'],
    ],
  ])('a cluster that it creates on %s', (platform, config, taints) => {
    expect(matrix(resource('rancher2_cluster', 'main', 'name = "main"', config)).clusters).toMatchObject([
      { platform, gaps: [], pools: [{ name: 'a', taints, labels: ['x=y'] }] },
    ]);
  });

  test('a node group joins a hosted cluster by the name that the cloud knows', () => {
    const hosted = resource(
      'rancher2_cluster',
      'main',
      'name = "shown"',
      'eks_config_v2 {\nname = "real"\nnode_groups {\nname = "a"\n}\n}',
    );
    expect(matrix(hosted + eksGroup('b', '', '"real"')).clusters[0]!.pools.map(({ name }) => name)).toEqual(['a', 'b']);
  });
});

test('the matrix lists the labels of a pool in .kubetf.json', () => {
  const settings = { clusters: [{ name: 'lab', pools: [{ name: 'gpu', labels: { team: 'ml' } }] }] };
  const { clusters } = matrix(`${pod()}\n# file: .kubetf.json\n${JSON.stringify(settings)}`);
  expect(clusters).toMatchObject([{ pools: [{ name: 'gpu', labels: ['team=ml'] }] }]);
});
